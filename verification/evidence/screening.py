"""Screening, with no population: is the questioned text as close to the known texts as they are to each other?"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from verification.evidence.validation import Validation
from verification.methods.model import Floats
from verification.text import views
from verification.text.passages import LONGEST, Passage, divide, split, spread
from verification.text.text import Text

# Written by benchmarks/fit_screening.py.
FITTED = Path(__file__).with_suffix(".json")

_VIEWS = (views.CHARACTERS, views.SHAPE, views.VOCABULARY)
_MOST_KNOWN = 12
_MOST_QUESTIONED = 8


@cache
def _fitted() -> dict[str, Any]:
    return json.loads(FITTED.read_text())


def validation() -> Validation:
    return Validation(**_fitted()["validation"])


def log10_lr(known: Sequence[Passage], questioned: Text) -> float:
    """Unbounded."""
    fitted = _fitted()
    scores = design(measure(known, questioned), np.array(fitted["range"])) @ fitted["weights"] + fitted["offset"]
    return float(scores.mean())


def log10_lrs(batches: Sequence[Sequence[tuple[Sequence[Passage], Text]]]) -> list[Floats]:
    return [np.array([log10_lr(*pair) for pair in batch]) for batch in batches]


def measure(known: Sequence[Passage], questioned: Text) -> Floats:
    """One row for each questioned passage: two gaps for each view, then five terms for the amount of text."""
    known = spread(known, _MOST_KNOWN)
    parts = [passage.text for passage in known] if len(known) > 1 else divide(known[0].text, 2)
    asked = spread(split(questioned, LONGEST), _MOST_QUESTIONED)
    gaps = [gap for view in _VIEWS for gap in _gaps(_counts(view, parts + asked), len(parts))]
    known_length = np.log([len(part) / 200 for part in parts]).mean()
    asked_length = np.log([len(text) / 200 for text in asked])
    one_work = len({passage.work for passage in known}) == 1
    amounts = asked_length - known_length, asked_length, np.log(len(parts) / 3), float(one_work), known_length
    return np.column_stack(np.broadcast_arrays(*gaps, *amounts))


def design(measures: Floats, limits: Floats) -> Floats:
    measures = np.clip(measures, *limits)
    gaps = np.hstack([np.arcsinh(measures[:, :-5]), measures[:, -5:-4], measures[:, -5:-4] ** 2])
    return np.hstack([gaps, measures[:, -4:], *(gaps * measures[:, [column]] for column in (-4, -3, -2))])


def _counts(view: views.View, texts: list[Text]) -> Floats:
    buckets, times = zip(*map(view.count, texts), strict=True)
    present, columns = np.unique(np.concatenate(buckets), return_inverse=True)
    counts = np.zeros((len(texts), len(present)), np.float32)
    counts[np.repeat(np.arange(len(texts)), [len(each) for each in buckets]), columns] = np.concatenate(times)
    return counts


def _gaps(counts: Floats, known: int) -> tuple[Floats, Floats]:
    """How much further, in Hellinger's sense, the last rows lie from the first `known` than those from each other."""
    roots = _roots(counts)
    others = ~np.eye(known, dtype=bool)
    likeness = np.log(np.maximum(roots[:known] @ roots.T, 1e-3))
    one_by_one = likeness[:, known:].mean(0) - likeness[:, :known][others].mean()
    # Each known text against the pool of the others, and each questioned text against the very same pools.
    distances = np.log(1.001 - _roots(counts[:known].sum(0) - counts[:known]) @ roots.T)
    own = np.diagonal(distances)
    deviation = np.sqrt((own.var() * known + 0.02) / (known + 2))
    return 10 * one_by_one, (distances[:, known:].mean(0) - own.mean()) / deviation


def _roots(counts: Floats) -> Floats:
    return np.sqrt(counts / np.maximum(counts.sum(1, keepdims=True), 1))
