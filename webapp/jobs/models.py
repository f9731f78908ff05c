from django.db import models
from django.utils import timezone

from webapp.teams.models import TeamRecord


class Queue(models.TextChoices):
    COMPARE = "compare"
    PREPARE = "prepare"
    TRAIN = "train"


class State(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


OPEN = (State.WAITING, State.RUNNING)


class Job(TeamRecord):
    queue = models.CharField(max_length=10, choices=Queue)
    # A key of `workers.tasks.TASKS`.
    task = models.CharField(max_length=20)
    title = models.TextField()
    # The page that shows the work.
    url = models.TextField()
    # A job that must be done first.
    after = models.ForeignKey("self", models.PROTECT, null=True, related_name="next")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    attempt = models.IntegerField(default=0)
    crashes = models.IntegerField(default=0)
    # The last heartbeat of a running job, or the last message sent for a waiting one.
    touched_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.title

    @property
    def is_open(self) -> bool:
        return self.state in OPEN

    @property
    def seconds(self) -> float | None:
        return (self.ended_at - self.started_at).total_seconds() if self.ended_at and self.started_at else None


class Event(models.Model):
    """What a job reported. A socket replays these from the last one that its browser saw."""

    job = models.ForeignKey(Job, models.CASCADE)
    name = models.CharField(max_length=30)
    data = models.JSONField()


class Worker(models.Model):
    name = models.CharField(max_length=200, primary_key=True)
    queue = models.CharField(max_length=10, choices=Queue)
    seen_at = models.DateTimeField()
