from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from webapp.jobs.actions import SILENCE
from webapp.jobs.models import OPEN, Event, Job, Queue, State, Worker
from webapp.teams.models import Team, User
from webapp.teams.queries import record_for


def open_jobs(team: Team) -> QuerySet[Job]:
    """Without the runs that a search has yet to start, which may be hundreds."""
    jobs = Job.objects.filter(team=team, state__in=OPEN).exclude(task="search", state=State.WAITING)
    return jobs.order_by("created_at")


def events_for(user: User, job_id: UUID, after: int) -> list[Any]:
    job = record_for(user, Job, job_id)
    return list(Event.objects.filter(job=job, id__gt=after).order_by("id").values("id", "name", "data"))


def queues_without_worker() -> list[str]:
    served = Worker.objects.filter(seen_at__gt=timezone.now() - SILENCE).values_list("queue", flat=True)
    return sorted(set(Queue.values) - set(served))
