import time
from typing import Any

from verification.monitor import Monitor
from webapp.jobs import actions
from webapp.jobs.models import Job

_PROGRESS_SECONDS = 0.2


class JobMonitor(Monitor):
    """Writes event rows. Each write raises `Stopped` once the attempt is no longer current."""

    def __init__(self, job: Job, names: dict[str, str] | None = None) -> None:
        self.job = job
        # The engine knows authors by id, and pages show their names.
        self.names = names or {}
        self.reports: dict[str, Any] = {}
        self.stage, self.reported_at = "", 0.0

    def progress(self, stage: str, done: int, total: int) -> None:
        if stage != self.stage or time.monotonic() - self.reported_at > _PROGRESS_SECONDS:
            self.stage, self.reported_at = stage, time.monotonic()
            self.report("progress", {"stage": stage, "done": done, "total": total})

    def metric(self, step: int, values: dict[str, float]) -> None:
        actions.report(self.job, "metric", {"step": step, "values": values}, replace=False)

    def report(self, name: str, value: Any) -> None:
        if name == "confusion":
            value = value | {"authors": [self.names[author] for author in value["authors"]]}
        self.reports[name] = value
        actions.report(self.job, name, value, replace=True)
