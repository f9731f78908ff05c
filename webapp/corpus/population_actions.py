from collections import Counter
from collections.abc import Iterable, Sequence

from django.db import transaction

from verification.errors import InputError
from verification.evidence.requirements import check_population
from verification.intake.records import Original, Record, Refusal
from webapp.audit import actions as audit
from webapp.corpus import queries
from webapp.corpus.actions import Upload, enrol, store, with_authors
from webapp.corpus.models import Author, Document, Population
from webapp.lab import actions as lab
from webapp.teams.models import Team, User


def build(
    by: User | None,
    team: Team,
    previous: Population | None,
    name: str,
    genre: str,
    authors: Iterable[Author] = (),
    upload: Upload = (),
) -> tuple[Population, list[Refusal]]:
    """From the `authors`' documents of this genre, and an upload with one folder for each writer."""
    authors = list(authors)
    documents = list(queries.known(authors).filter(genre=genre))
    having = {document.author_id for document in documents}
    if lacking := [author.name for author in authors if author.pk not in having]:
        raise InputError(f"These authors have no documents of the genre {genre}: {', '.join(lacking)}.")

    upload = with_authors(upload)
    # One name is one person, or their texts would stand on both sides of a different-author trial.
    writers = {author.name.casefold(): author for author in authors}
    names = {(r.author or "").casefold() for each in upload if isinstance(each, Original) for r in each.records}
    try:
        check_population(len(having) + len(names - set(writers)))
    except InputError as error:
        causes = [f" {each}." for each in upload if isinstance(each, Refusal)]
        raise InputError(str(error) + "".join(causes[:3])) from None

    def writer(record: Record) -> Author:
        name = record.author or ""
        if name.casefold() not in writers:
            writers[name.casefold()] = enrol(by, team, name, enrolled=False)
        return writers[name.casefold()]

    receipt = store(by, team, upload, genre, writer)
    return _create(by, team, previous, name, genre, documents + receipt.documents), receipt.refusals


@transaction.atomic
def _create(
    by: User | None, team: Team, previous: Population | None, name: str, genre: str, documents: Sequence[Document]
) -> Population:
    if previous and Population.objects.filter(previous=previous).exists():
        raise InputError("This population has been revised already. Revise its newest version.")
    versions = [document.current for document in documents if document.current]
    population = Population.objects.create(
        created_by=by,
        team=team,
        name=name,
        previous=previous,
        version=previous.version + 1 if previous else 1,
        genre=genre,
        language=Counter(document.language for document in documents).most_common(1)[0][0],
        author_count=len({document.author_id for document in documents}),
        words=sum(version.words for version in versions),
    )
    population.members.add(*versions)
    audit.record(by, "population.created", population, documents=len(versions))
    lab.prepare_model(by, population)
    return population
