"""Run the batch commands on the suites with default settings, and print the tables of docs/benchmarks.md.

python -m benchmarks.accuracy DATA_FOLDER
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.site import PENMARK
from verification.commands import lines
from verification.evaluation import metrics

_SUITES = ("blogs", "reviews", "tweets", "novels", "urdu-verse", "chinese-verse")
# A suite, and the suite whose population it is wrongly given.
_WRONG = (("reviews", "blogs"), ("novels", "blogs"), ("blogs", "reviews"), ("blogs", "tweets"))
_ATTRIBUTED = (("ccat10", "fusion"), ("ccat10", "word-cnn"))


class Truth(lines.Line):
    id: int | str
    same: bool | None = None
    author: str | None = None


def answered(suite: Path, *arguments: str | Path) -> list[tuple[Truth, dict[str, Any]]]:
    """Each line of the suite's truth, with the command's line for it."""
    with TemporaryDirectory() as scratch:
        out = Path(scratch) / "answers.jsonl"
        subprocess.run([PENMARK, *map(str, arguments), "--out", out], check=True)
        answers = {line["id"]: line for line in map(json.loads, out.read_text().splitlines())}
    return [(truth, answers[truth.id]) for truth in lines.read(suite / "truth.jsonl.gz", Truth)]


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def header(*titles: str) -> None:
    print()
    row(*titles)
    print("|" + "---|" * len(titles))


def verify(folder: Path, name: str, population: str | None) -> None:
    reference: list[str | Path] = ["--reference", folder / population / "reference.jsonl.gz"] if population else []
    results = answered(folder / name, "verify", "--problems", folder / name / "problems.jsonl.gz", *reference)
    log10_lrs, truths = np.array([(answer["log10_lr"], truth.same) for truth, answer in results]).T
    same, different = log10_lrs[truths == 1], log10_lrs[truths == 0]
    figures = f"{metrics.eer(same, different):.3f}", f"{metrics.cllr(same, different):.2f}"
    source = "its own" if population == name else population or "none"
    row(name, source, *figures, f"{np.sum(different >= 2)} of {len(different)}", f"{np.mean(same >= 2):.0%}")


def attribute(suite: Path, kind: str) -> None:
    files: list[str | Path] = ["--known", suite / "known.jsonl.gz", "--questioned", suite / "questioned.jsonl.gz"]
    results = answered(suite, "attribute", *files, "--model", kind)
    row(suite.name, f"`{kind}`", f"{np.mean([answer['author'] == truth.author for truth, answer in results]):.3f}")


def main(data: Path) -> None:
    header("Suite", "Population", "EER", "Cllr", "Innocent at LR 100", "True authors at LR 100")
    for name, population in [*((name, name) for name in _SUITES), *_WRONG, *((name, None) for name in _SUITES)]:
        verify(data / "verify", name, population)
    header("Suite", "Kind", "Accuracy")
    for name, kind in _ATTRIBUTED:
        attribute(data / "attribute" / name, kind)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
