"""How a worker holds a job: claim it, keep its heartbeat going, and stop when it is no longer wanted."""

import subprocess
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from uuid import UUID

from django.db import connection

from webapp.jobs import actions, checkpoints
from webapp.jobs.models import OPEN, Job, Queue, State
from workers import processes

_BEAT_SECONDS = 2.0
_CHECK_SECONDS = 0.2
_GRACE_SECONDS = 20


def look_at(job_id: UUID, environment: Mapping[str, str] = {}) -> None:
    """Messages may repeat or come early. Whoever wins the claim does the job."""
    try:
        if job := actions.claim(job_id):
            if job.queue == Queue.COMPARE:
                _in_thread(job)
            else:
                _in_process(job, environment)
            actions.send_next(job)
    finally:
        connection.close()


def _in_thread(job: Job) -> None:
    """Here, where prepared populations stay in memory."""
    from workers.tasks import perform

    def work() -> None:
        try:
            perform(job)
        finally:
            connection.close()

    def ended() -> bool:
        thread.join(_CHECK_SECONDS)
        return not thread.is_alive()

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    _attend(job, ended)
    thread.join()


def _in_process(job: Job, environment: Mapping[str, str]) -> None:
    def ended() -> bool:
        try:
            child.wait(_CHECK_SECONDS)
        except subprocess.TimeoutExpired:
            return False
        return True

    child = processes.spawn("workers.job", job.pk, job.attempt, env=environment)
    try:
        _attend(job, ended)
        # What follows its last transaction, such as sending the jobs that it asked for, must not be cut off.
        if Job.objects.filter(pk=job.pk, attempt=job.attempt, state=State.DONE).exists():
            with suppress(subprocess.TimeoutExpired):
                child.wait(_GRACE_SECONDS)
    finally:
        child.kill()
        processes.stop([child])
    if not processes.ending.is_set():
        # Does nothing unless the process died without ending its job.
        actions.requeue(job, crashed=True)
    if not Job.objects.filter(pk=job.pk, state__in=OPEN).exists():
        checkpoints.clear(job)


def _attend(job: Job, ended: Callable[[], bool]) -> None:
    checks = 0
    while not ended() and actions.current(job).exists():
        checks += 1
        if checks % round(_BEAT_SECONDS / _CHECK_SECONDS) == 0:
            actions.heartbeat(job)
