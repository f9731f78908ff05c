"""Run the batch commands and the peers on the suites, with default settings, and print the accuracy tables.

python -m benchmarks.accuracy DATA_FOLDER PEER_PYTHON
"""

import json
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from benchmarks.site import PENMARK
from benchmarks.tables import header, row
from verification.commands import lines
from verification.evaluation.metrics import Tally

_SUITES = ("blogs", "reviews", "tweets", "novels", "urdu-verse", "chinese-verse")
_PAN = ("pan15-en", "pan15-nl", "pan15-el", "pan15-es")
_ATTRIBUTED = ("ccat10", "tweets13", "blogs100", "urdu12", "novels7", "code204", "federalist", "imdb62")
# A suite, and the suite whose population it is wrongly given.
_WRONG = (("reviews", "blogs"), ("novels", "blogs"), ("blogs", "reviews"), ("blogs", "tweets"))
_CLASSIC = ("delta", "impostors", "lambdag", "ngram-svm")
_PEERS = ("cosine-delta", "bitig")


class Truth(lines.Line):
    id: int | str
    same: bool | None = None
    author: str | None = None


def truths(suite: Path) -> list[Truth]:
    """In the order of the suite's questions."""
    found = {truth.id: truth for truth in lines.read(suite / "truth.jsonl.gz", Truth)}
    asked = next(path for name in ("problems", "questioned") if (path := suite / f"{name}.jsonl.gz").exists())
    return [found[line.id] for line in lines.read(asked, Truth)]


def answered(*arguments: str | Path) -> list[dict[str, Any]]:
    with TemporaryDirectory() as scratch:
        out = Path(scratch) / "answers.jsonl"
        subprocess.run([PENMARK, *map(str, arguments), "--out", out], check=True)
        return list(map(json.loads, out.read_text().splitlines()))


def tally(suite: Path, scores: list[float]) -> Tally:
    same = np.array([truth.same for truth in truths(suite)])
    return Tally.of(np.array(scores)[same], np.array(scores)[~same])


def verify(suite: Path, *options: str | Path) -> Tally:
    answers = answered("verify", "--problems", suite / "problems.jsonl.gz", *options)
    return tally(suite, [answer["log10_lr"] for answer in answers])


def accuracy(suite: Path, authors: list[str]) -> str:
    return f"{np.mean([author == truth.author for author, truth in zip(authors, truths(suite), strict=True)]):.3f}"


def attribute(suite: Path, kind: str) -> str:
    files: list[str | Path] = ["--known", suite / "known.jsonl.gz", "--questioned", suite / "questioned.jsonl.gz"]
    return accuracy(suite, [answer["author"] for answer in answered("attribute", *files, "--model", kind)])


def stated(found: Tally) -> list[str]:
    strong = found.log10_lrs >= 2
    innocent = f"{found.different[strong].sum():.0f} of {found.different.sum():.0f}"
    return [f"{found.eer:.3f}", f"{found.cllr:.2f}", innocent, f"{found.same[strong].sum() / found.same.sum():.0%}"]


def main(data: Path, peer_python: str) -> None:
    def run_peer(suite: Path, name: str) -> list[Any]:
        return json.loads(subprocess.check_output([peer_python, Path(__file__).with_name("peers.py"), suite, name]))

    suites = {name: data / "verify" / name for name in (*_SUITES, *_PAN)}
    suites |= {name: data / "attribute" / name for name in _ATTRIBUTED}
    # The peers work through their share on the other core.
    beside = ThreadPoolExecutor(1)
    peers: dict[tuple[str, str], Future[list[Any]]] = {
        (name, peer): beside.submit(run_peer, suite, peer)
        for name, suite in suites.items()
        for peer in (["svm"] if name in _ATTRIBUTED else _PEERS)
    }

    def under(name: str, population: str, kind: str = "fusion") -> Tally:
        return verify(suites[name], "--reference", suites[population] / "reference.jsonl.gz", "--model", kind)

    def theirs(name: str) -> list[Tally]:
        return [tally(suites[name], peers[name, peer].result()) for peer in _PEERS]

    figures = "EER", "Cllr", "Innocent at LR 100", "True authors at LR 100"
    header("Suite", "Population", *figures)
    for name, population in _WRONG:
        row(name, population, *stated(under(name, population)))
    for name in _SUITES:
        row(name, "none", *stated(verify(suites[name])))
    header("Kind", "EER, blogs", "EER, tweets", "Accuracy, ccat10", "Accuracy, federalist")
    for kind in _CLASSIC:
        errors = (f"{under(name, name, kind).eer:.3f}" for name in ("blogs", "tweets"))
        row(f"`{kind}`", *errors, *(attribute(suites[name], kind) for name in ("ccat10", "federalist")))
    header("Suite", *figures, "EER, Cosine Delta", "EER, bitig")
    for name in _SUITES:
        row(name, *stated(under(name, name)), *(f"{each.eer:.3f}" for each in theirs(name)))
    header("Suite", "AUC x c@1", "AUC", "AUC, Cosine Delta", "AUC, bitig")
    for name in _PAN:
        own = verify(suites[name], "--calibration", suites[name] / "calibration.jsonl.gz")
        row(name, f"{own.auc * own.c_at_1:.3f}", *(f"{each.auc:.3f}" for each in (own, *theirs(name))))
    header("Suite", "Accuracy", "Accuracy, scikit-learn SVM")
    for name in _ATTRIBUTED:
        row(name, attribute(suites[name], "fusion"), accuracy(suites[name], peers[name, "svm"].result()))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
