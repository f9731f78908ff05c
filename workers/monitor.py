import time
from typing import Any

from verification.monitor import Checkpoint, Monitor
from webapp.jobs import actions
from webapp.jobs.checkpoints import StoredCheckpoint
from webapp.jobs.models import Job

_PROGRESS_SECONDS = 0.2


class JobMonitor(Monitor):
    """Writes event rows. Each write raises `Stopped` once the attempt is no longer current."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.stage, self.reported_at = "", 0.0
        # When the stage began, and how far along: a resumed one does not start at nothing.
        self.began = 0.0, 0
        self.checkpoints = 0

    def progress(self, stage: str, done: int, total: int) -> None:
        now = time.monotonic()
        if stage != self.stage or done < self.began[1]:
            self.began = now, done
        elif now - self.reported_at < _PROGRESS_SECONDS:
            return
        self.stage, self.reported_at = stage, now
        since, first = self.began
        left = (now - since) / (done - first) * (total - done) if done > first else None
        self.report("progress", {"stage": stage, "done": done, "total": total, "seconds_left": left})

    def metric(self, step: int, values: dict[str, float]) -> None:
        actions.report(self.job, "metric", {"step": step, "values": values}, replace=False)

    def report(self, name: str, value: Any) -> None:
        actions.report(self.job, name, value, replace=True)

    def checkpoint(self) -> Checkpoint:
        self.checkpoints += 1
        return StoredCheckpoint(self.job, self.checkpoints)
