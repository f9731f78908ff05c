"""The job that turns an upload into exhibits and documents, by its plan.

It writes a batch at a time, so that others can write between. What is stored already is skipped, so it can run twice.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from verification.errors import InputError
from verification.intake import grouping
from verification.intake.reading import Entry
from verification.monitor import Monitor
from webapp.audit import actions as audit
from webapp.cases import actions as cases
from webapp.cases import comparison_actions
from webapp.cases.models import Case
from webapp.corpus import actions as corpus
from webapp.corpus import population_actions, queries, shelving
from webapp.corpus.models import NAME_LENGTH, Author, Exhibit, Population
from webapp.jobs import actions as jobs
from webapp.jobs.models import Job
from webapp.lab.models import Model
from webapp.lab.queries import default_model
from webapp.uploads import actions, previewing, staging
from webapp.uploads.models import Upload, Use

# Questioned documents times candidates.
MOST_COMPARED = 100
_BATCH = 200

# A use, and a name in lower case.
Target = tuple[str, str]


def store(job: Job, monitor: Monitor) -> None:
    upload, by = job.upload, job.created_by
    assert upload.plan and upload.preview
    targets = {(part, sender): (use, name.casefold()) for part, sender, use, name in upload.plan["senders"]}
    # A sender with nothing typed was chosen for the sake of what is excluded.
    wordless = {each["name"] for senders in upload.preview["parts"].values() for each in senders if not each["words"]}
    genres, staged, skipped = upload.plan["genres"], staging.files(upload), Counter[str]()
    # By an earlier attempt.
    begun = shelving.Held(upload.documents.all())

    with staging.read(upload, genres, monitor) as reading:
        with jobs.writing(job):
            authors = _authors(job, upload)

        @cache
        def held(author: Author | None) -> shelving.Held:
            return shelving.Held(author.document_set.all() if author else _case(upload).questioned.all())

        @cache
        def exhibit(number: int) -> Exhibit:
            with staged[number].open() as stream:
                return shelving.keep(by, upload.team, staged[number].path, staged[number].size, stream)

        def wanted() -> Iterator[tuple[tuple[str, Target], Entry]]:
            for part, entry in previewing.distinct(upload, reading, monitor, "Storing", Counter()):
                if not (target := targets.get((part, entry.sender))):
                    continue
                if held(authors[target]).title_of(entry.record):
                    skipped["already"] += bool(entry.record.text.strip()) and not begun.title_of(entry.record)
                else:
                    yield (part, target), entry

        new = (
            shelving.New.of(
                by,
                exhibit(first.exhibit),
                authors[target],
                first.record.genre or genres[part],
                group,
                upload.provenance,
            )
            for (part, target), group in grouping.gather(wanted(), _words)
            if (first := group.entries[0]).sender in wordless or group.words
        )
        while batch := list(islice(new, _BATCH)):
            with jobs.writing(job):
                documents = shelving.write(batch)
                upload.documents.add(*documents)
                if questioned := [each for each in documents if each.author is None]:
                    cases.attach(by, _case(upload), questioned)

    with jobs.finishing(job):
        receipt = _conclude(job, upload, authors) | skipped | {"refused": upload.preview["refused"]}
        receipt["refusals"] = [f"{each['path']}: {each['cause']}" for each in upload.preview["refusals"]]
        actions.close(upload, receipt=receipt)
        audit.record(by, "upload.stored", upload, documents=receipt["documents"])


def _words(key: tuple[str, Target]) -> int:
    return grouping.QUESTIONED_WORDS if key[1][0] == Use.QUESTIONED else grouping.KNOWN_WORDS


def _case(upload: Upload) -> Case:
    assert upload.case
    return upload.case


def _authors(job: Job, upload: Upload) -> dict[Target, Author | None]:
    """Find or make each author, and the case. Questioned texts have no author."""
    plan, by, team = upload.plan or {}, job.created_by, upload.team
    if any(use == Use.QUESTIONED for _, _, use, _ in plan["senders"]):
        title = "Quick comparison" if upload.quick else upload.title[:NAME_LENGTH]
        upload.case = team.case_set.get(pk=plan["case"]) if plan["case"] else cases.open_case(by, team, title)
        plan["case"] = str(upload.case.pk)
        upload.case.hold_open()
    known = [*Author.objects.filter(team=team, enrolled=True), *filter(None, [upload.author])]
    found: dict[Target, Author | None] = {(Use.KNOWN, each.name.casefold()): each for each in known}
    # One name is one person, or their texts would stand on both sides of a different-author trial.
    found |= {(Use.POPULATION, each.name.casefold()): each for each in upload.ticked}
    found |= {(use, name): Author.objects.get(pk=pk) for use, name, pk in upload.writers}
    for _, _, use, name in plan["senders"]:
        if use == Use.QUESTIONED:
            found[use, name.casefold()] = None
        elif (use, name.casefold()) not in found:
            enrolled = use == Use.KNOWN
            author = corpus.add_author(by, team, name, enrolled) if name else cases.nameless_author(by, _case(upload))
            found[use, name.casefold()] = author
            upload.writers.append([use, name.casefold(), str(author.pk)])
    upload.save(update_fields=["case", "plan", "writers"])
    return {(use, name.casefold()): found[use, name.casefold()] for _, _, use, name in plan["senders"]}


def _conclude(job: Job, upload: Upload, authors: dict[Target, Author | None]) -> dict[str, Any]:
    """Build the population and ask the questions. `url` is where the user goes next."""
    plan, by = upload.plan or {}, job.created_by
    known, others = (
        [a for (use, _), a in authors.items() if a and use == each] for each in (Use.KNOWN, Use.POPULATION)
    )
    receipt: dict[str, Any] = {"documents": upload.documents.count(), "notes": [], "url": ""}
    receipt["url"] = known[0].get_absolute_url() if len(known) == 1 else ""
    population = None
    if others or upload.population:
        try:
            population = _population(job, upload, others)
            receipt["url"] = receipt["population"] = population.get_absolute_url()
        except InputError as error:
            receipt["notes"].append(f"No population was built. {error}")
    if any(use == Use.QUESTIONED for use, _ in authors):
        case, questioned = _case(upload), list(upload.documents.filter(author=None)[: MOST_COMPARED + 1])
        having = set(queries.known(known).values_list("author", flat=True))
        candidates = [each for each in known if each.pk in having]
        receipt["url"] = case.get_absolute_url()
        case.candidates.add(*candidates)
        if plan["compare"] and len(candidates) * len(questioned) > MOST_COMPARED:
            receipt["notes"].append(f"That would be over {MOST_COMPARED} answers, so choose what to compare.")
        elif plan["compare"] and candidates and questioned:
            try:
                asked = comparison_actions.compare(by, case, questioned, candidates, _method(upload, population))
                receipt["url"] = asked[0].get_absolute_url() if len(asked) == 1 else receipt["url"]
            except InputError as error:
                receipt["notes"].append(f"Nothing was compared. {error}")
    return receipt


def _population(job: Job, upload: Upload, writers: list[Author]) -> Population:
    form, plan = upload.population or {}, upload.plan or {}
    genre = plan["population_genre"]
    previous = Population.objects.get(pk=form["previous"]) if form.get("previous") else None
    # A writer may have nothing of the population's genre.
    having = set(queries.known(writers).filter(genre=genre).values_list("author", flat=True))
    authors = {*upload.ticked, *(each for each in writers if each.pk in having)}
    return population_actions.build(job.created_by, upload.team, previous, plan["population"], genre, authors)


def _method(upload: Upload, population: Population | None) -> comparison_actions.Method:
    chosen = upload.quick or {"model": None, "automatic": True}
    if population and chosen["automatic"]:
        return comparison_actions.Method(default_model(population))
    return comparison_actions.Method(
        Model.objects.filter(team=upload.team, pk=chosen["model"]).first(), chosen["automatic"]
    )
