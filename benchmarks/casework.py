"""Time casework on a real site, through the API, the pages and the commands, for a small case and a large one.

python -m benchmarks.casework DATA_FOLDER
"""

import csv
import io
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from playwright.sync_api import Page

from benchmarks.browser import chromium, sign_up
from benchmarks.leads import Writers, in_order
from benchmarks.site import PENMARK, environment, running
from benchmarks.tables import header, row

# The questioned documents and the candidates in each case.
_SIZES = ((2, 1), (20, 10))
_SECONDS = defaultdict[str, list[float]](list)


@contextmanager
def timed(task: str) -> Iterator[None]:
    started = time.perf_counter()
    yield
    _SECONDS[task].append(time.perf_counter() - started)


class Api:
    def __init__(self, page: Page, address: str, team: str) -> None:
        page.goto(f"{team}tokens/")
        page.get_by_label("Name").fill("Benchmark")
        page.get_by_role("button", name="Make a token").click()
        self.page, self.address, self.token = page, address, page.get_by_label("Token, shown").input_value()

    def __call__(self, path: str, **body: Any) -> Any:
        headers = {"Authorization": f"Bearer {self.token}", "Idempotency-Key": str(uuid4())}
        url, method = f"{self.address}/api/v1/{path}", "POST" if body else "GET"
        response = self.page.request.fetch(url, method=method, headers=headers, timeout=0, **body)
        if not response.ok:
            raise RuntimeError(response.text())
        return response.json()

    def finish(self, path: str) -> None:
        while (job := self(f"{path}?wait=60")["job"])["state"] in ("waiting", "running"):
            pass
        if job["state"] != "done":
            raise RuntimeError(job)

    def store(self, writers: Writers, plan: dict[str, Any], **fields: str) -> None:
        csv.writer(table := io.StringIO()).writerows(
            [("author", "date", "text")]
            + [
                (author, str(date(2020, 1, 1) + timedelta(day)), text)
                for author, own in writers.items()
                for day, text in enumerate(own)
            ]
        )
        file = {"name": "posts.csv", "mimeType": "text/csv", "buffer": table.getvalue().encode()}
        self.finish(upload := f"uploads/{self('uploads', multipart={'files': file, **fields})['id']}")
        self(f"{upload}/store", data=plan)
        self.finish(upload)


def one_case(api: Api, team: str, texts: list[str], candidates: list[str], home: Path) -> None:
    case = api("cases", data={"title": f"{len(texts)} texts"})["id"]
    senders = {f"Account {number}": [text] for number, text in enumerate(texts)}
    api.store(senders, {"senders": {name: {"use": "questioned"} for name in senders}}, case=case)
    questioned = [each["id"] for each in api(f"documents?case={case}&limit=500")["items"]]
    with timed("Every comparison, through the API"):
        asked = [api(f"cases/{case}/comparisons", data={"questioned": q, "candidates": candidates}) for q in questioned]
        for each in asked:
            api.finish(f"comparisons/{each['id']}")
    with timed("A linking of the questioned documents"):
        api.finish(f"linkings/{api(f'cases/{case}/linkings', data={'questioned': questioned})['id']}")
    pages = {
        "The case's page": f"{api.address}/cases/{case}/",
        "The report's page": f"{api.address}/cases/{case}/report/",
        "A search of History": f"{team}history/?search=yesterday+school",
        "History as CSV": f"{team}history/?export=csv",
        "Checking the log's chain": f"{team}log/?head=",
    }
    for task, url in pages.items():
        with timed(task):
            assert api.page.request.get(url, timeout=0).ok
    with timed("A page of comparisons, through the API"):
        api("comparisons")
    with timed("The PDF"):
        api.finish(f"exports/{api(f'cases/{case}/reports', data={})['id']}")
    for command in (["export", case, "--out"], ["reproduce"]):
        with timed(f"`penmark {command[0]}`"):
            subprocess.run(
                [PENMARK, *command, home / f"{case}.zip"], env=environment(home), capture_output=True, check=True
            )


def main(data: Path) -> None:
    population = in_order(data / "verify/blogs/reference.jsonl.gz")
    others = in_order(data / "attribute/blogs100/known.jsonl.gz")
    suspects = {name: own for name, own in others.items() if name not in population}
    texts = [max(own, key=len) for own in suspects.values()]
    known = {name: [each for each in own if each not in texts] for name, own in list(suspects.items())[: _SIZES[-1][1]]}
    with TemporaryDirectory() as folder, running(home := Path(folder)) as site, chromium() as browser:
        sign_up(page := browser.new_page(), site.first_link, "Owner")
        team = page.url
        api = Api(page, site.address, team)
        api.store(population, {"everyone_else": {"use": "population"}, "population": "Bloggers"})
        api.store(known, {"senders": {name: {"use": "known"} for name in known}})
        api(f"populations/{api('populations')['items'][0]['id']}?wait=600")
        authors = [api(f"authors?search={name}")["items"][0]["id"] for name in known]
        for (documents, candidates), author in zip(_SIZES, authors, strict=False):
            one_case(api, team, texts[:documents], authors[:candidates], home)
            with timed("An author's timeline"):
                api.finish(f"timelines/{api(f'authors/{author}/timelines', data={'genre': 'other'})['id']}")
    header("Task", *(f"{documents} documents by {candidates}" for documents, candidates in _SIZES))
    for task, seconds in _SECONDS.items():
        row(task, *(f"{each:.2f} s" for each in seconds))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
