"""The papers' models through the batch commands, as tables.

python -m benchmarks.papers DATA_FOLDER TABLE [KIND...]

TABLE is models, others, gans, ghd or fusion.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.accuracy import accuracy, answered, verify
from benchmarks.tables import header, row
from verification.commands import lines
from verification.evaluation.metrics import Tally
from verification.evidence import assembly, training, trials
from verification.evidence.calibration import Calibration
from verification.methods import catalog
from verification.methods.learner import Learner
from verification.monitor import SILENT, Recorder

_PAIRS = "verify/tweet-pairs"
# Each kind's suite: its paper's own, or the nearest to it.
_SUITES = {
    **dict.fromkeys(("word-cnn", "word-cnn-gan"), "attribute/urdu12"),
    **dict.fromkeys(("siamese-lstm", "siamese-cnn", "siamese-cnn-lstm", "siamese-bert"), _PAIRS),
    **dict.fromkeys(("cgr-cnn", "cgr-cnn-gan", "cgr-svd", "gefes", "ghd"), "attribute/ccat10"),
}
_OTHERS = (
    ("word-cnn", "attribute/ccat10", "default"),
    ("word-cnn", "attribute/ccat10", "paper"),
    ("word-cnn", "verify/urdu-verse", "default"),
    ("word-cnn", "verify/pan15-en", "default"),
    ("siamese-cnn-lstm", "verify/tweets", "default"),
    ("cgr-cnn", "attribute/novels7", "default"),
    ("cgr-cnn", "attribute/imdb62", "default"),
)
_GANS = (("word-cnn", "attribute/ccat10"), ("word-cnn", "attribute/urdu12"), ("cgr-cnn", "attribute/ccat10"))
_SEEDS, _SPLITS = 3, 5


def measure(data: Path, name: str, kind: str, preset: str = "default", seed: int = 0) -> tuple[str, str]:
    """The suite's figure, and the time of the whole command."""
    suite, started = data / name, time.perf_counter()
    options = ["--model", kind, "--preset", preset, "--seed", str(seed)]
    options += ["--set", "encoder=bert-base-cased"] * (kind == "siamese-bert")
    if name.startswith("attribute"):
        answers = answered(
            "attribute", "--known", suite / "known.jsonl.gz", "--questioned", suite / "questioned.jsonl.gz", *options
        )
        figure = accuracy(suite, [answer["author"] for answer in answers])
    elif name == _PAIRS:
        figure = f"{verify(suite, '--reference', suite / 'reference.jsonl.gz', '--closed-set', *options).c_at_1:.3f}"
    elif "pan" in name:
        figure = f"AUC {verify(suite, '--calibration', suite / 'calibration.jsonl.gz', *options).auc:.3f}"
    else:
        found = verify(suite, "--reference", suite / "reference.jsonl.gz", *options)
        figure = f"EER {found.eer:.3f}, {found.different[found.log10_lrs >= 2].sum():.0f} innocent at LR 100"
    return figure, f"{time.perf_counter() - started:.0f} s"


def models(data: Path, kinds: list[str]) -> None:
    header("Kind", "Suite", "`paper` preset", "Time", "Default", "Time")
    for kind in kinds:
        row(kind, _SUITES[kind], *measure(data, _SUITES[kind], kind, "paper"), *measure(data, _SUITES[kind], kind))


def others(data: Path, kinds: list[str]) -> None:
    header("Kind", "Suite", "Preset", "Figure", "Time")
    for kind, suite, preset in _OTHERS:
        if kind in kinds:
            row(kind, suite, preset, *measure(data, suite, kind, preset))


def gans(data: Path, kinds: list[str]) -> None:
    header("Kind", "Suite", "Each seed", "Mean", "Time")
    for kind, suite in _GANS:
        for each in (kind, f"{kind}-gan") if kind in kinds else ():
            figures, times = zip(*(measure(data, suite, each, seed=seed) for seed in range(_SEEDS)), strict=True)
            row(each, suite, ", ".join(figures), f"{np.mean(list(map(float, figures))):.3f}", times[0])


def ghd(data: Path, kinds: list[str]) -> None:
    """The mask against all features, on a third of the authors that no part of the heuristic saw."""
    passages = assembly.read(lines.documents(data / "attribute/blogs100/known.jsonl.gz"))
    header("Split", "Features used", "Mask", "All features")
    for seed in range(_SPLITS):
        division, monitor = training.Division.of(passages, True, seed), Recorder(SILENT)
        model = catalog.kind("ghd").recipe(seed=seed).build()
        assert isinstance(model, Learner)
        model.fit(division.learning + division.test, monitor)
        model.try_on(division.strangers, monitor)
        found = monitor.reports["unseen"]
        row(
            str(seed), f"{found['used']} of {found['features']}", f"{found['mask']:.3f}", f"{found['all_features']:.3f}"
        )


def fusion(data: Path, kinds: list[str]) -> None:
    """Whether a kind's scores would help `fusion`, on validation trials among a population's own authors."""
    header("Population", "Scores", "EER", "Cllr", "Time to fit and score")
    for name in ("tweets", "urdu-verse"):
        plan = assembly.plan_folds(assembly.read(lines.documents(data / "verify" / name / "reference.jsonl.gz")), 0)
        drawn: list[trials.Trials] = [each for _, each in plan]
        own: list[np.ndarray] = []
        for kind in ("fusion", *kinds):
            started, recipe = time.perf_counter(), catalog.kind(kind).recipe()
            scores = [assembly.fit_fold(recipe, kept, SILENT).model.scores(each.pairs) for kept, each in plan]
            seconds = time.perf_counter() - started
            joined = list(map(np.hstack, zip(scores, own, strict=True))) if own else scores
            own = own or scores
            found = Calibration.fit(list(zip(drawn, joined, strict=True)), blind=0)
            tally = Tally.of(found.log10_lrs[found.same], found.log10_lrs[~found.same])
            row(
                name,
                kind if kind == "fusion" else f"and {kind}",
                f"{tally.eer:.3f}",
                f"{tally.cllr:.3f}",
                f"{seconds:.0f} s",
            )


_TABLES: dict[str, Callable[[Path, list[str]], None]] = {
    each.__name__: each for each in (models, others, gans, ghd, fusion)
}

if __name__ == "__main__":
    _TABLES[sys.argv[2]](Path(sys.argv[1]), sys.argv[3:] or list(_SUITES))
