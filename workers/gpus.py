"""One training process for each GPU, or one in all where there is none."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from queue import SimpleQueue

_VISIBLE = "CUDA_VISIBLE_DEVICES"


def _found() -> list[str]:
    """Asked of the driver and not of torch, which would take seconds and hold memory on every card."""
    if _VISIBLE in os.environ:
        return [name for name in map(str.strip, os.environ[_VISIBLE].split(",")) if name not in ("", "-1")]
    if not shutil.which("nvidia-smi"):
        return []
    listed = subprocess.run(["nvidia-smi", "--query-gpu=uuid", "--format=csv,noheader"], capture_output=True, text=True)
    return listed.stdout.split() if listed.returncode == 0 else []


def environments() -> list[dict[str, str]]:
    """In each, a process sees its own GPU alone."""
    return [{_VISIBLE: name} for name in _found()] or [{}]


class Slots:
    """The jobs that a worker does at once, each with an environment."""

    def __init__(self, environments: list[dict[str, str]]) -> None:
        self.free, self.count = SimpleQueue[dict[str, str]](), len(environments)
        for environment in environments:
            self.free.put(environment)

    @contextmanager
    def taken(self) -> Iterator[dict[str, str]]:
        environment = self.free.get()
        try:
            yield environment
        finally:
            self.free.put(environment)
