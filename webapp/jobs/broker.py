"""Celery, as the site sees it: one task, sent by name."""

import logging
from functools import cache
from typing import Any
from uuid import UUID

from django.conf import settings

TASK = "penmark.look_at_job"


@cache
def app() -> Any:
    from celery import Celery

    celery = Celery("penmark", broker=f"sqla+sqlite:///{settings.BROKER_FILE}", fixups=[])
    celery.conf.update(
        broker_transport_options={"connect_args": {"timeout": 30}},
        broker_connection_retry_on_startup=True,
        task_ignore_result=True,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        # With a limit, this broker's loop sleeps for seconds before it takes the next message.
        worker_prefetch_multiplier=0,
    )
    return celery


def send(job_id: UUID, queue: str) -> None:
    try:
        app().send_task(TASK, args=[str(job_id)], queue=queue)
    except Exception:
        # The job is stored, so a lost message costs only time: the reconciler sends it again.
        logging.getLogger(__name__).exception("Could not send job %s", job_id)
