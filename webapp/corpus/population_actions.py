from collections import Counter
from collections.abc import Iterable

from django.db import transaction

from verification.errors import InputError
from verification.evidence.requirements import check_population
from webapp.audit import actions as audit
from webapp.corpus import queries
from webapp.corpus.models import Author, Population
from webapp.lab import actions as lab
from webapp.teams.models import Team, User


@transaction.atomic
def build(
    by: User | None, team: Team, previous: Population | None, name: str, genre: str, authors: Iterable[Author]
) -> Population:
    """From the authors' documents of this genre."""
    authors = list(authors)
    rows = queries.known(authors).filter(genre=genre).values_list("author", "current", "current__words", "language")
    having = {author for author, *_ in rows}
    if lacking := [author.name for author in authors if author.pk not in having]:
        raise InputError(f"These authors have no documents of the genre {genre}: {', '.join(lacking)}.")
    check_population(len(having))
    if previous and Population.objects.filter(previous=previous).exists():
        raise InputError("This population has been revised already. Revise its newest version.")
    population = Population.objects.create(
        created_by=by,
        team=team,
        name=name,
        previous=previous,
        version=previous.version + 1 if previous else 1,
        genre=genre,
        language=Counter(language for *_, language in rows).most_common(1)[0][0],
        author_count=len(having),
        words=sum(words for _, _, words, _ in rows),
    )
    Member = Population.members.through
    Member.objects.bulk_create(Member(population=population, version_id=version) for _, version, *_ in rows)
    audit.record(by, "population.created", population, documents=len(rows))
    lab.prepare_model(by, population)
    return population
