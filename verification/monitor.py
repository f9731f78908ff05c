"""How long work reports to whoever is watching."""

from collections.abc import Callable
from typing import Any


class Stopped(Exception):
    """Raised by a monitor, from any of its calls, when the work should stop."""


class Checkpoint:
    """Where one stage of a fit keeps its progress. This one keeps nothing."""

    def load(self) -> dict[str, Any] | None:
        """What an earlier attempt at the same work last saved."""
        return None

    def save(self, state: Callable[[], dict[str, Any]]) -> None:
        """`state` is a function, so that nothing is copied where nothing is kept."""


class Monitor:
    """Reports to nobody. The site's subclass writes events, and the command line's draws a bar."""

    def progress(self, stage: str, done: int, total: int) -> None:
        pass

    def metric(self, step: int, values: dict[str, float]) -> None:
        """One point on some of the kind's curves."""

    def report(self, name: str, value: Any) -> None:
        """The latest state of something that is not a curve, such as the confusion matrix."""

    def checkpoint(self) -> Checkpoint:
        """The next stage's. A fit asks in the same order on every attempt."""
        return Checkpoint()


class Recorder(Monitor):
    """Passes everything on, and keeps it."""

    def __init__(self, monitor: Monitor) -> None:
        self.monitor = monitor
        self.points: list[dict[str, float]] = []
        self.reports: dict[str, Any] = {}

    def progress(self, stage: str, done: int, total: int) -> None:
        self.monitor.progress(stage, done, total)

    def metric(self, step: int, values: dict[str, float]) -> None:
        self.points.append({"step": step} | values)
        self.monitor.metric(step, values)

    def report(self, name: str, value: Any) -> None:
        self.reports[name] = value
        self.monitor.report(name, value)

    def checkpoint(self) -> Checkpoint:
        return self.monitor.checkpoint()


class Aside(Monitor):
    """For work that must not draw on the main fit's curves. Its progress shows under `title`."""

    def __init__(self, monitor: Monitor, title: str) -> None:
        self.monitor, self.title = monitor, title

    def progress(self, stage: str, done: int, total: int) -> None:
        self.monitor.progress(self.title, done, total)

    def checkpoint(self) -> Checkpoint:
        return self.monitor.checkpoint()


SILENT = Monitor()
