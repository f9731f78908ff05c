from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from django.db import connection, transaction
from django.db.models import Q

from verification.errors import InputError
from webapp import files
from webapp.audit import actions as audit
from webapp.cases.facts import counted
from webapp.cases.models import Answer, Case, Comparison, Finding
from webapp.corpus import population_actions
from webapp.corpus.models import Author, Document, Exhibit, Extraction, Version
from webapp.erasure.loss import Loss
from webapp.exports.models import Export
from webapp.jobs import actions as jobs
from webapp.jobs.models import OPEN, Event, Job
from webapp.lab.models import Model, Search
from webapp.teams.models import Team, User
from webapp.uploads import staging

ERASED_NAME = "Erased author"
# SQLite limits the values in one statement.
_AT_ONCE = 5000


def why_kept(loss: Loss) -> str:
    return ", ".join(counted(count, name) for name, count in loss.users.items())


@transaction.atomic
def remove(by: User, subject: Author | Document) -> bool:
    """Whether it went. While anything uses it, it is archived instead. The log keeps what it said."""
    loss = Loss(subject)
    if isinstance(subject, Document):
        subject.hold_open()
    kind = subject._meta.model_name
    if loss.users:
        audit.change(by, f"{kind}.edited", subject, archived=True)
        return False
    for case in subject.case_set.all():
        case.hold_open()
    audit.record(by, f"{kind}.removed", subject, exhibits={each.name: each.sha256 for each in loss.exhibits})
    _drop_uploads(by, loss.own_uploads)
    _drop_documents(loss)
    if isinstance(subject, Author):
        subject.delete()
    _sweep(loss.team, [each.sha256 for each in loss.exhibits])
    return True


@transaction.atomic
def erase(by: User, subject: Case | Author, reason: str, seen: str, shared_too: bool = False) -> Team:
    """`seen` is the fingerprint of the loss that the owner was shown."""
    loss = Loss(subject)
    if loss.fingerprint != seen:
        raise InputError("More would go now than this page showed. Reload it, and look again.")
    is_case, counts = isinstance(subject, Case), {title: len(items) for title, items in loss.listed()}
    shared = loss.shared if shared_too else []
    exports = {*loss.exports, *Export.objects.filter(kind="bundle", case__in=_cases_using(shared))}
    leads, asked = [*loss.linkings, *loss.timelines], {each.comparison for each in loss.answers}
    done_by = [each.job_id for each in (*loss.comparisons, *leads, *exports)]
    done_by += [each.yardstick_job_id for each in loss.splits if each.yardstick_job_id]
    hashes = [each.sha256 for each in (*loss.exhibits, *shared, *loss.models, *exports)]
    # The log's subjects, taken before they lose their ids.
    gone: list[Any] = [
        subject,
        *loss.documents,
        *loss.exhibits,
        *loss.comparisons,
        *asked,
        *loss.notes,
        *leads,
        *exports,
    ]
    ids = {str(each.pk) for each in (*gone, *loss.uploads, *loss.runs, *loss.searches)} | set(map(str, done_by))

    dependent = (
        Q(comparison__model__in=loss.models) | Q(linking__model__in=loss.models) | Q(timeline__model__in=loss.models)
    )
    _stop(by, Job.objects.filter(Q(pk__in=done_by) | Q(comparison__in=asked) | Q(model__in=loss.models) | dependent))
    ids |= _drop_uploads(by, loss.uploads)
    Comparison.objects.filter(earlier__in=loss.comparisons).update(earlier=None)
    _delete(list(Answer.objects.filter(comparison__in=loss.comparisons).only("pk")))
    for records in (loss.reviews, loss.notes, loss.comparisons, loss.linkings, loss.timelines, list(exports)):
        _delete(records)
    _blank(loss.answers)
    _drop_models(loss)
    Job.objects.filter(pk__in=done_by).delete()
    _drop_documents(loss)
    Exhibit.objects.filter(pk__in=[each.pk for each in shared]).update(erased=True)

    # A case's reference is the team's own label. Of an author, only the id is left.
    stub = audit.entry(by, "case.erased" if is_case else "author.erased", subject)
    if loss.answers:
        subject.case_set.clear()  # type: ignore[union-attr]
        Author.objects.filter(pk=subject.pk).update(name=ERASED_NAME, enrolled=False, archived=True, erased=True)
    else:
        subject.delete()
    stub.subject = stub.subject if is_case else ERASED_NAME
    stub.details = audit.as_details(reason=reason, erased=counts, entries=audit.blank(loss.team, ids))
    audit.append([stub])
    _rebuild(by, loss)
    _sweep(loss.team, hashes)
    return loss.team


def _cases_using(exhibits: Sequence[Exhibit]) -> Any:
    read = Q(questioned__exhibit__in=exhibits) | Q(comparison__answer__known__document__exhibit__in=exhibits)
    return Case.objects.filter(read | Q(linking__versions__document__exhibit__in=exhibits)) if exhibits else []


def _delete(records: Sequence[Any]) -> None:
    for start in range(0, len(records), _AT_ONCE):
        type(records[0])._base_manager.filter(pk__in=[each.pk for each in records[start : start + _AT_ONCE]]).delete()


def _stop(by: User, work: Any) -> None:
    for job in work.filter(state__in=OPEN):
        jobs.cancel(by, job)


def _blank(answers: Iterable[Answer]) -> None:
    nothing = dict.fromkeys(("result", "explanation", "probability", "log10_lr"))
    for answer in answers:
        answer.known.clear()
        Answer.objects.filter(pk=answer.pk).update(name=ERASED_NAME, finding=Finding.ERASED, aliases=[], **nothing)


def _drop_uploads(by: User, uploads: Sequence[Any]) -> set[str]:
    """The ids of their jobs, of which an upload points only at the last."""
    work = Job.objects.filter(url__in=[each.get_absolute_url() for each in uploads])
    ids = {str(each) for each in work.values_list("pk", flat=True)}
    _stop(by, work)
    _delete(uploads)
    work.delete()
    for upload in uploads:
        transaction.on_commit(partial(staging.clear, upload))
    return ids


def _drop_models(loss: Loss) -> None:
    Search.objects.filter(split__in=loss.splits).update(kept=None)
    for records in (loss.runs, loss.searches, loss.splits):
        _delete(records)
    models = Model.objects.filter(pk__in=[each.pk for each in loss.models])
    Event.objects.filter(job__model__in=models).delete()
    models.update(erased=True, sha256="", validation=None, authors=None)
    unused = list(models.filter(population=None, comparison=None, linking=None, timeline=None))
    _delete(unused)
    Job.objects.filter(pk__in=[each.job_id for each in unused], next=None).delete()


def _drop_documents(loss: Loss) -> None:
    for start in range(0, len(loss.documents), _AT_ONCE):
        some = Document.objects.filter(pk__in=[each.pk for each in loss.documents[start : start + _AT_ONCE]])
        some.update(current=None)
        Version.objects.filter(document__in=some).only("pk").delete()
        Extraction.objects.filter(document__in=some).delete()
        some.delete()
    _delete(loss.exhibits)


def _rebuild(by: User, loss: Loss) -> None:
    """Or the team's next comparison would quietly be a screening. Too few authors may be left."""
    for population in loss.populations:
        others = Author.objects.filter(
            pk__in=population.members.filter(document__archived=False).values("document__author")
        )
        if not hasattr(population, "next"):
            with suppress(InputError):
                population_actions.build(by, loss.team, population, population.name, population.genre, others)


def _sweep(team: Team, hashes: Iterable[str]) -> None:
    def delete() -> None:
        for sha256 in set(filter(None, hashes)):
            holders = (Exhibit.objects.filter(erased=False), Model.objects.all(), Export.objects.all())
            if not any(each.filter(team=team, sha256=sha256).exists() for each in holders):
                files.delete(team.pk, sha256)
        if connection.vendor == "sqlite":
            # Its log still has the pages as they were.
            connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    transaction.on_commit(delete)
