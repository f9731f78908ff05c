"""A job's life. Only the attempt that is current may write, so a job ends exactly once."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from verification.errors import InputError
from verification.monitor import Stopped
from webapp.audit import actions as audit
from webapp.jobs import broker, checkpoints
from webapp.jobs.models import OPEN, Event, Job, Queue, State
from webapp.teams.models import Team, User

SILENCE = timedelta(seconds=30)
MOST_CRASHES = 3

_READY = Q(state=State.WAITING) & (Q(after=None) | Q(after__state=State.DONE))


def enqueue(
    by: User | None, team: Team, queue: Queue, task: str, title: str, url: str, after: Job | None = None
) -> Job:
    if after and Job.objects.filter(pk=after.pk, state__in=[State.FAILED, State.CANCELLED]).exists():
        raise InputError(f"“{after}” did not finish, so its result cannot be used.")
    job = Job.objects.create(created_by=by, team=team, queue=queue, task=task, title=title, url=url, after=after)
    _send(Job.objects.filter(pk=job.pk))
    return job


def _send(jobs: QuerySet[Job]) -> None:
    for job in jobs.filter(_READY).order_by("created_at"):
        Job.objects.filter(pk=job.pk).update(touched_at=timezone.now())
        transaction.on_commit(partial(broker.send, job.pk, job.queue))


def send_next(job: Job) -> None:
    """By the worker, which outlives the job's own process."""
    _send(job.next.all())


@transaction.atomic
def claim(job_id: UUID) -> Job | None:
    now = timezone.now()
    ready = Job.objects.filter(_READY, pk=job_id)
    if not ready.update(state=State.RUNNING, attempt=F("attempt") + 1, started_at=now, touched_at=now):
        return None
    job = Job.objects.get(pk=job_id)
    job.event_set.all().delete()
    _announce(job, State.RUNNING)
    return job


def current(job: Job) -> QuerySet[Job]:
    """Empty once this attempt has ended, been cancelled or been replaced."""
    return Job.objects.filter(pk=job.pk, attempt=job.attempt, state=State.RUNNING)


def heartbeat(job: Job) -> bool:
    return bool(current(job).update(touched_at=timezone.now()))


@contextmanager
def writing(job: Job) -> Iterator[None]:
    """A transaction that is entered only by the current attempt."""
    with transaction.atomic():
        if not heartbeat(job):
            raise Stopped
        yield


def report(job: Job, name: str, data: Any, replace: bool) -> None:
    with writing(job):
        if replace:
            job.event_set.filter(name=name).delete()
        Event.objects.create(job=job, name=name, data=data)


@contextmanager
def finishing(job: Job) -> Iterator[None]:
    """The transaction in which a job's results are written."""
    with writing(job):
        yield
        _end(job, State.DONE)


@transaction.atomic
def fail(job: Job, cause: str) -> None:
    if heartbeat(job):
        _end(job, State.FAILED, cause)


@transaction.atomic
def cancel(by: User, job: Job) -> None:
    _end(job, State.CANCELLED, f"Cancelled by {by}.", by)


def _end(job: Job, state: State, cause: str = "", by: User | None = None) -> None:
    if not Job.objects.filter(pk=job.pk, state__in=OPEN).update(state=state, error=cause, ended_at=timezone.now()):
        return
    audit.record(by, f"job.{state}", job, task=job.task, cause=cause)
    _announce(job, state)
    transaction.on_commit(partial(checkpoints.clear, job))
    if state != State.DONE:
        for waiting in job.next.all():
            _end(waiting, State.FAILED, f"It depended on “{job}”, which did not finish. {cause}")


def _announce(job: Job, state: State) -> None:
    Event.objects.create(job=job, name="state", data=state)


@transaction.atomic
def requeue(job: Job, crashed: bool) -> None:
    if crashed and job.crashes + 1 >= MOST_CRASHES:
        fail(job, f"Its process died {MOST_CRASHES} times. The machine may be short of memory.")
    elif current(job).update(state=State.WAITING, crashes=F("crashes") + int(crashed)):
        _announce(job, State.WAITING)
        _send(Job.objects.filter(pk=job.pk))


def reconcile(queue: str) -> None:
    """Start again what a dead worker left, and repeat messages that may have been lost."""
    silent = Job.objects.filter(queue=queue, touched_at__lt=timezone.now() - SILENCE)
    for job in silent.filter(state=State.RUNNING):
        requeue(job, crashed=True)
    _send(silent)


def resume() -> None:
    """For a site that is starting, with no worker yet and an empty broker."""
    _send(Job.objects.all())
    for job in Job.objects.filter(state=State.RUNNING):
        requeue(job, crashed=False)
