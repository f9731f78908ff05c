from collections.abc import Iterator
from datetime import UTC, datetime

from django.db.models import QuerySet

from verification.errors import InputError
from verification.evidence import linking
from verification.evidence.answer import Candidate
from verification.evidence.timeline import Watch, instant
from verification.text.passages import Document
from webapp.corpus.models import Version
from webapp.jobs.models import Job
from webapp.leads import actions
from workers.compare_tasks import verifier_of
from workers.monitor import JobMonitor

_UNDATED = datetime.min.replace(tzinfo=UTC)


def _messages(versions: QuerySet[Version]) -> Iterator[tuple[str | None, Document]]:
    ordered = versions.select_related("document__extraction").order_by("document__title", "pk")
    for version in ordered.iterator(200):
        yield from ((date, Document(text, str(version.document.author_id))) for date, text in version.messages())


def follow(job: Job) -> None:
    lead, model = job.timeline, job.timeline.model
    messages = [(date or "", each.text) for date, each in _messages(lead.versions.all()) if each.text.strip()]
    if not (dated := [message for message in messages if instant(message[0])]):
        raise InputError("None of these documents has a date. Upload dated messages, or give each document its date.")
    others = _messages(model.population.members.all()) if model and model.population else ()
    population = [each for _, each in sorted(others, key=lambda pair: instant(pair[0]) or _UNDATED)]
    found = Watch(verifier_of(model), population).follow(dated, lead.genre, frozenset(lead.aliases), JobMonitor(job))
    found.undated = len(messages) - len(dated)
    actions.conclude(lead, found)


def link(job: Job) -> None:
    lead = job.linking
    texts = dict(lead.versions.values_list("pk", "text"))
    writings = [
        Candidate.of([texts[each] for each in item["versions"]], item["name"], item["genres"], item["aliases"])
        for item in lead.items
    ]
    actions.conclude(lead, linking.link(writings, verifier_of(lead.model), JobMonitor(job)))
