from collections import Counter
from collections.abc import Iterable
from importlib.metadata import version

from django.db import transaction
from pydantic import BaseModel

from verification.errors import InputError
from verification.evidence.leads import MOST_LINKED
from webapp.audit import actions as audit
from webapp.cases.comparison_actions import Method
from webapp.cases.models import Case
from webapp.corpus import queries as corpus
from webapp.corpus.models import Author, Document
from webapp.jobs import actions as jobs
from webapp.jobs.models import Queue
from webapp.lab.queries import aliases, names_in
from webapp.leads.models import Linking, Timeline
from webapp.teams.models import User


@transaction.atomic
def follow(by: User, author: Author, genre: str, method: Method) -> Timeline:
    if not (documents := list(corpus.known([author]).filter(genre=genre))):
        raise InputError(f"{author} has no documents of the genre {genre}.")
    model = method.model_for(_longest(documents))
    own = aliases(author, names_in(model)) if model else []
    timeline = Timeline(created_by=by, team=author.team, author=author, genre=genre, model=model, aliases=own)
    _request(by, timeline, "follow", documents)
    return timeline


@transaction.atomic
def link(by: User, case: Case, questioned: Iterable[Document], accounts: Iterable[Author], method: Method) -> Linking:
    case.hold_open()
    writings: dict[Document | Author, list[Document]] = {each: [each] for each in questioned}
    writings |= {each: list(corpus.known([each])) for each in accounts}
    if not 2 <= len(writings) <= MOST_LINKED:
        raise InputError(f"Choose 2 to {MOST_LINKED} documents and accounts in all, and not {len(writings):,}.")
    ((genre, _),) = Counter(genre for own in writings.values() for genre in {each.genre for each in own}).most_common(1)
    writings = {writer: corpus.of_genre(own, genre) for writer, own in writings.items()}
    documents = [each for own in writings.values() for each in own]
    model = method.model_for(_longest(corpus.of_genre(documents, genre)))
    names = names_in(model) if model else {}
    items = [
        {
            "name": str(writer),
            "url": writer.get_absolute_url(),
            "versions": [each.current_id for each in own],
            "genres": sorted({each.genre for each in own}),
            "aliases": aliases(writer, names) if isinstance(writer, Author) else [],
        }
        for writer, own in writings.items()
    ]
    linking = Linking(created_by=by, team=case.team, case=case, model=model, items=items)
    _request(by, linking, "link", documents)
    return linking


def _longest(documents: list[Document]) -> Document:
    return max(documents, key=lambda each: each.current.words if each.current else 0)


def _request(by: User, lead: Timeline | Linking, task: str, documents: list[Document]) -> None:
    after = lead.model.job if lead.model else None
    lead.job = jobs.enqueue(by, lead.team, Queue.PREPARE, task, str(lead), lead.get_absolute_url(), after)
    lead.save()
    lead.versions.add(*(each.current for each in documents if each.current))
    audit.record(by, f"{lead._meta.model_name}.requested", lead)


def conclude(lead: Timeline | Linking, result: BaseModel) -> None:
    with jobs.finishing(lead.job):
        lead.result, lead.engine = result.model_dump(mode="json"), version("penmark")
        lead.save()
        audit.record(None, f"{lead._meta.model_name}.answered", lead)
