"""A real `penmark up`, for the benchmarks and the end-to-end tests."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

PENMARK = str(Path(sys.executable).with_name("penmark"))


@dataclass
class Site:
    process: subprocess.Popen[str]
    address: str
    first_link: str


def environment(home: Path) -> dict[str, str]:
    return os.environ | {"PENMARK_HOME": str(home)}


@contextmanager
def running(home: Path) -> Iterator[Site]:
    """Enters once the site says that it is ready. What it logs is in `home/log`."""
    fresh = not (home / "penmark.sqlite3").exists()
    home.mkdir(exist_ok=True)
    with (home / "log").open("a") as log:
        command = [PENMARK, "up", "--port", "0"]
        process = subprocess.Popen(command, env=environment(home), stdout=subprocess.PIPE, stderr=log, text=True)
    try:
        assert process.stdout
        lines = [process.stdout.readline() for _ in range(5 if fresh else 1)]
        if not lines[0]:
            raise RuntimeError((home / "log").read_text())
        yield Site(process, lines[0].split()[-1].rstrip("/"), lines[-1].strip())
    finally:
        process.terminate()
        process.communicate(timeout=20)
