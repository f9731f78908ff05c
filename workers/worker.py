"""A Celery worker for one queue.

python -m workers.worker QUEUE
"""

import logging
import socket
import sys
import threading
import time
import warnings
from typing import Any
from uuid import UUID

from workers import gpus, processes, site

_TEND_SECONDS = 5


def _tend(name: str, queue: str) -> None:
    from django.db import DatabaseError
    from django.utils import timezone

    from webapp.jobs import actions
    from webapp.jobs.models import Worker

    while True:
        try:
            Worker.objects.update_or_create(name=name, defaults={"queue": queue, "seen_at": timezone.now()})
            actions.reconcile(queue)
        except DatabaseError:
            logging.getLogger(__name__).exception("Could not tend the %s queue", queue)
        time.sleep(_TEND_SECONDS)


def _warm_up() -> None:
    """So that the first comparison is as quick as the rest."""
    import scipy.sparse  # noqa: F401

    import workers.compare_tasks  # noqa: F401
    from verification.text import language

    language.identifier()


def main(queue: str) -> None:
    processes.follow_parent()
    site.set_up()
    from celery import signals
    from celery.exceptions import SecurityWarning
    from kombu.transport.sqlalchemy import Transport

    from webapp.jobs import broker
    from webapp.jobs.models import Queue
    from workers.running import look_at

    # About running as root, which matters where messages are pickles. Ours are ids in JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    name, warm = f"{queue}@{socket.gethostname()}", queue == Queue.COMPARE
    # Two, so that a small job does not wait for a large one.
    slots = gpus.Slots(gpus.environments() if queue == Queue.TRAIN else [{}] * 2)
    # The default is a second, which every job would wait.
    Transport.polling_interval = 0.05 if warm else 0.2

    @broker.app().task(name=broker.TASK)
    def look_at_job(job_id: str) -> None:
        with slots.taken() as environment:
            look_at(UUID(job_id), environment)

    @signals.worker_ready.connect
    def ready(**_: Any) -> None:
        threading.Thread(target=_tend, args=(name, queue), daemon=True).start()

    if warm:
        _warm_up()
    options = {"without_heartbeat": True, "without_gossip": True, "without_mingle": True, "redirect_stdouts": False}
    broker.app().Worker(
        hostname=name, queues=[queue], pool="threads", concurrency=slots.count, quiet=True, **options
    ).start()


if __name__ == "__main__":
    main(*sys.argv[1:])
