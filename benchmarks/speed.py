"""Time Penmark as a user meets it: starting the site, answering on a page, and answering in a batch.

python -m benchmarks.speed DATA_FOLDER
"""

import os
import subprocess
import sys
import time
import urllib.request
import zipfile
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

from benchmarks.browser import chromium, sign_up
from benchmarks.site import PENMARK, running
from verification.commands import lines, problems

_REPEATS = 5
# The known words in each timed comparison.
_SIZES = (500, 5000, 50_000)


def report(title: str, seconds: list[float]) -> None:
    print(f"{title}: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s", flush=True)


def start_up(home: Path) -> float:
    started = time.perf_counter()
    with running(home) as site:
        urllib.request.urlopen(f"{site.address}/healthz").close()
        return time.perf_counter() - started


def build_population(page: Page, reference: Path, scratch: Path) -> float:
    with zipfile.ZipFile(scratch / "population.zip", "w") as archive:
        for number, document in enumerate(lines.documents(reference)):
            archive.writestr(f"{document.author}/{number}.txt", document.text)
    page.get_by_role("link", name="Populations").click()
    page.get_by_role("link", name="New population").first.click()
    page.get_by_label("Name").fill("Population")
    page.locator("[data-files]").set_input_files(scratch / "population.zip")
    started = time.perf_counter()
    page.get_by_role("button", name="Build population").click()
    page.get_by_role("button", name="Store").click()
    page.locator("#lengths").wait_for(timeout=600_000)
    return time.perf_counter() - started


def click_to_answer(page: Page, known: str, questioned: str) -> float:
    page.get_by_role("link", name="Home", exact=True).click()
    page.get_by_label("Known text", exact=True).fill(known)
    page.get_by_label("Questioned text", exact=True).fill(questioned)
    started = time.perf_counter()
    page.get_by_role("button", name="Compare").click()
    # Playwright's own waiting backs off to half a second, which would be counted.
    while not page.locator("#answer").count():
        if time.perf_counter() - started > 60:
            raise TimeoutError(page.inner_text("main"))
        time.sleep(0.02)
    seconds = time.perf_counter() - started
    page.locator("dt", has_text="Population").wait_for()
    return seconds


def on_the_page(suite: Path, scratch: Path) -> None:
    asked = problems.read(suite / "problems.jsonl.gz")
    with running(scratch / "home") as site, chromium() as browser:
        page = browser.new_page()
        sign_up(page, site.first_link, "Owner")
        report("Upload and prepare the population", [build_population(page, suite / "reference.jsonl.gz", scratch)])
        seconds = defaultdict(list)
        for number, problem in enumerate(asked[:_REPEATS]):
            # Several people's texts, since no one writer has this much. The time does not depend on who wrote them.
            texts = dict.fromkeys(text for each in asked[number:] for text in each.known)
            words = " ".join(text for text in texts if text != problem.questioned).split(" ")
            for size in _SIZES:
                seconds[size].append(click_to_answer(page, " ".join(words[:size]), problem.questioned))
    for size, each in seconds.items():
        report(f"Click to answer, {size:,} known words", each)


def in_a_batch(suite: Path, scratch: Path) -> None:
    files = ["--problems", suite / "problems.jsonl.gz", "--reference", suite / "reference.jsonl.gz"]
    started = time.perf_counter()
    process = subprocess.Popen([PENMARK, "verify", *map(str, files), "--out", scratch / "answers.jsonl"])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError("penmark verify failed")
    print(f"verify: {time.perf_counter() - started:.1f} s, {usage.ru_maxrss / 2**20:.2f} GB at most")


def main(data: Path) -> None:
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        report("Start on an empty home", [start_up(scratch / f"home {number}") for number in range(_REPEATS)])
        on_the_page(data / "verify/blogs", scratch)
        in_a_batch(data / "verify/blogs", scratch)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
