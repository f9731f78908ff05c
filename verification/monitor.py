"""How long work reports to whoever is watching."""

from typing import Any


class Stopped(Exception):
    """Raised by a monitor, from any of its calls, when the work should stop."""


class Monitor:
    """Reports to nobody. The site's subclass writes events, and the command line's draws a bar."""

    def progress(self, stage: str, done: int, total: int) -> None:
        pass

    def metric(self, step: int, values: dict[str, float]) -> None:
        """One point on each of the kind's curves."""

    def report(self, name: str, value: Any) -> None:
        """The latest state of something that is not a curve, such as the confusion matrix."""


SILENT = Monitor()
