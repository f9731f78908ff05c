"""How much to doubt that a population fits a case.

Against a population of another kind, all that the case's genre has in common looks personal, and any
two of its texts match. Two things show it: the known texts match each other too well, and the case's
texts are full of n-grams that nobody in the population uses. Neither is enough alone.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from verification.methods.model import Floats
from verification.text import views
from verification.text.ngrams import BUCKETS
from verification.text.passages import SHORTEST, Passage, by_author, by_work, divide, spread
from verification.text.text import Text

# Written by benchmarks/fit_guard.py.
FITTED = Path(__file__).with_suffix(".json")

_VIEWS = (views.SHAPE, views.WORDS)
# In a population of form letters nothing is ever new, and one fresh word would count as far out.
_LEAST_DEVIATION = (0, 0.025)
_MOST_PARTS = 5
_MOST_PASSAGES = 5000
# The median self-match in the populations that the weights were fitted on is about this, or less.
_USUAL_MATCH = 2.0


@cache
def _weights() -> list[float]:
    return json.loads(FITTED.read_text())


def self_pairs(known: Sequence[Passage]) -> list[tuple[list[Text], Text]]:
    """Known texts against the rest of them. None where there is too little to split."""
    if len(known) == 1:
        if len(known[0].text) < 2 * SHORTEST:
            return []
        first, second = divide(known[0].text, 2)
        return [([first], second), ([second], first)]
    parts = [(passage, work) for work in by_work(known) for passage in work]
    return [([each.text for each in known if each not in work], one.text) for one, work in spread(parts, _MOST_PARTS)]


@dataclass(frozen=True)
class Novelty:
    """The share of a text's n-grams that the population never uses, in deviations from what its own authors show."""

    used: NDArray[np.uint8]
    mean: Floats
    deviation: Floats

    @classmethod
    def fit(cls, passages: Sequence[Passage]) -> "Novelty":
        authors = by_author(spread(passages, _MOST_PASSAGES)).values()
        used, shares = [], []
        for view in _VIEWS:
            counts = [[view.count(passage.text) for passage in own] for own in authors]
            theirs = [np.unique(np.concatenate([buckets for buckets, _ in own])) for own in counts]
            users = np.bincount(np.concatenate(theirs), minlength=BUCKETS)
            used.append(np.packbits(users > 0, bitorder="little"))
            shares.append([_share(users[buckets] == 1, times) for own in counts for buckets, times in own])
        return cls(
            np.array(used), np.mean(shares, axis=1), np.maximum(np.std(shares, axis=1) + 0.002, _LEAST_DEVIATION)
        )

    def of(self, texts: Sequence[Text]) -> Floats:
        shares = [
            [_share((used[buckets >> 3] >> (buckets & 7)) & 1 == 0, times) for buckets, times in map(view.count, texts)]
            for view, used in zip(_VIEWS, self.used, strict=True)
        ]
        return (np.mean(shares, axis=1) - self.mean) / self.deviation


def _share(novel: NDArray[np.bool_], times: Floats) -> float:
    return float(times[novel].sum() / max(times.sum(), 1))


def match_scale(matches: Floats) -> float:
    """Where a population's own authors match themselves very well, so may the known texts."""
    return max(1.0, float(np.median(matches)) / _USUAL_MATCH)


def signs(match: float, known: Sequence[Text], questioned: Sequence[Text], novelty: Novelty) -> list[float]:
    """`match` is the median unbounded log10 LR of the `self_pairs`, over the `match_scale`."""
    shapes, words = np.transpose([novelty.of(known), novelty.of(questioned)])
    # Strange shapes on one side only cannot make a match. They come from pasting texts together, for one.
    novel = np.arcsinh([shapes.min(), words.mean()])
    return [match, float(np.log(np.clip(sum(map(len, known)) / 1000, 0.05, 8))), *novel.tolist()]


def doubt(signs: Sequence[float]) -> float:
    """The probability that the population is of another kind, from even odds."""
    return float(1 / (1 + np.exp(-np.clip(np.dot(_weights(), [*signs, 1]), -30, 30))))


def blend(calibrated: float, screened: float, doubt: float) -> float:
    """Mixed in 1/LR, so that a doubt of 1 in N keeps the LR under N times the screening result."""
    return float(-np.log10((1 - doubt) * 10**-calibrated + doubt * 10**-screened))
