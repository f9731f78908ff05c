"""A real `penmark up` and a browser on it, for the benchmarks and the end-to-end tests."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

PENMARK = str(Path(sys.executable).with_name("penmark"))
PASSWORD = "a long pass phrase"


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


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def sign_up(page: Page, link: str, name: str) -> None:
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_label("E-mail").fill(f"{name.split()[0].lower()}@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.wait_for_url("**/teams/*/")
