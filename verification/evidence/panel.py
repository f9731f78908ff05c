"""The folds that may judge a candidate, and the parts of a case that they are shown."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from verification.evidence.calibration import Calibration
from verification.evidence.scale import SCREENING_LIMIT
from verification.methods.model import Floats, Model, Pairs
from verification.text.passages import Passage, from_texts, split, spread
from verification.text.text import Text

_MOST_GROUPS = 8
_MOST_QUESTIONED = 32

Pair = tuple[Sequence[Passage], Text]
# Gives each batch's log10 LRs. They are unbounded and unguarded: for `evidence` alone, never for a user.
Scorer = Callable[[Sequence[Sequence[Pair]]], list[Floats]]


@dataclass(frozen=True, eq=False)
class Fold:
    model: Model
    seen: frozenset[str]


@dataclass(frozen=True, eq=False)
class Standard:
    """One calibration. It has `strangers` if its innocent writers were people whom the model never saw."""

    calibration: Calibration
    strangers: bool

    @property
    def limits(self) -> tuple[float, float]:
        lower, upper = self.calibration.lower, self.calibration.upper
        return (lower, upper) if self.strangers else (max(lower, -SCREENING_LIMIT), min(upper, SCREENING_LIMIT))


@dataclass(frozen=True)
class Layout:
    """More text than the trials had is scored in parts and averaged, since nothing is known beyond them."""

    groups: list[list[Passage]]
    parts: list[Text]
    sampled: bool

    @property
    def pairs(self) -> list[Pair]:
        return [(group, part) for group in self.groups for part in self.parts]

    @property
    def lengths(self) -> Floats:
        return np.array([sum(len(each.text) for each in self.groups[0]), len(self.parts[0])], float)


@dataclass(frozen=True)
class Panel:
    folds: tuple[Fold, ...]
    standard: Standard

    def without(self, authors: frozenset[str]) -> Panel:
        """The folds that never saw any of `authors`. There may be none."""
        return Panel(tuple(fold for fold in self.folds if not fold.seen & authors), self.standard)

    @property
    def first(self) -> Panel:
        """One fold alone, where speed counts for more than the last bit of accuracy."""
        return Panel(self.folds[:1], self.standard)

    def lay_out(self, known: Sequence[Text], questioned: Text) -> Layout:
        most_known, longest = self.standard.calibration.longest
        passages, parts = from_texts(known, longest), split(questioned, longest)
        count = min(len(passages), math.ceil(sum(map(len, known)) / most_known))
        groups = [passages[first::count] for first in range(min(count, _MOST_GROUPS))]
        return Layout(groups, spread(parts, _MOST_QUESTIONED), count > _MOST_GROUPS or len(parts) > _MOST_QUESTIONED)

    def log10_lrs(self, batches: Sequence[Sequence[Pair]]) -> list[Floats]:
        def score(pairs: Pairs) -> Floats:
            rule, lengths = self.standard.calibration.rule, pairs.lengths()
            return np.mean([rule.log10_lr(fold.model.scores(pairs), lengths) for fold in self.folds], axis=0)

        texts = [[([each.text for each in known], questioned) for known, questioned in batch] for batch in batches]
        return Pairs.in_batches(score, texts)
