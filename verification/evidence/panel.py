"""The folds that may judge a candidate, and their raw judgement of each case."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from verification.evidence import guard
from verification.evidence.calibration import Calibration
from verification.evidence.scale import SCREENING_LIMIT
from verification.methods.model import Floats, Model, Pairs
from verification.text.passages import Passage, from_texts, split, spread
from verification.text.text import Text

_MOST_GROUPS = 8
_MOST_QUESTIONED = 32


@dataclass(frozen=True, eq=False)
class Fold:
    model: Model
    seen: frozenset[str]


@dataclass(frozen=True, eq=False)
class Standard:
    """One calibration. It has `strangers` if its innocent writers were people whom the model never saw."""

    calibration: Calibration
    strangers: bool
    match_scale: float = 1.0

    @property
    def limits(self) -> tuple[float, float]:
        lower, upper = self.calibration.lower, self.calibration.upper
        return (lower, upper) if self.strangers else (max(lower, -SCREENING_LIMIT), min(upper, SCREENING_LIMIT))


@dataclass(frozen=True)
class Judgement:
    """Unbounded and unguarded: for `evidence` alone, never for a user."""

    log10_lr: float
    lengths: Floats
    # What the guard reads. None where there is too little known text to tell.
    signs: list[float] | None
    sampled: bool


@dataclass(frozen=True)
class Panel:
    folds: tuple[Fold, ...]
    standard: Standard

    def log10_lrs(self, batches: Sequence[Sequence[tuple[list[Text], Text]]]) -> list[Floats]:
        """For each batch of pairs. They are scored together, so that each text is measured once."""
        pairs = Pairs.of([pair for batch in batches for pair in batch])
        regression, lengths = self.standard.calibration.regression, pairs.lengths()
        scores = np.mean([regression.log10_lr(fold.model.scores(pairs), lengths) for fold in self.folds], axis=0)
        return np.split(scores, np.cumsum([len(batch) for batch in batches])[:-1])

    def judge(self, cases: Sequence[tuple[tuple[Text, ...], Text]], novelty: guard.Novelty) -> list[Judgement]:
        """More text than the trials had is scored in parts and averaged, since nothing is known beyond them."""
        most_known, longest = self.standard.calibration.longest()

        @cache
        def groups(known: tuple[Text, ...]) -> list[list[Passage]]:
            passages = from_texts(known, longest)
            count = min(len(passages), math.ceil(sum(map(len, known)) / most_known))
            return [passages[first::count] for first in range(count)]

        parts = cache(lambda questioned: split(questioned, longest))
        grids = [
            [
                ([passage.text for passage in group], part)
                for group in groups(known)[:_MOST_GROUPS]
                for part in spread(parts(questioned), _MOST_QUESTIONED)
            ]
            for known, questioned in cases
        ]
        tests = {known: guard.self_pairs(groups(known)[0]) for known in dict.fromkeys(known for known, _ in cases)}
        scores = self.log10_lrs([*grids, *tests.values()])
        matches = dict(zip(tests, scores[len(grids) :], strict=True))

        judgements = []
        for (known, questioned), grid, own in zip(cases, grids, scores, strict=False):
            first, signs = grid[0][0], None
            if len(matches[known]):
                match = float(np.median(matches[known])) / self.standard.match_scale
                signs = guard.signs(match, first, spread(parts(questioned), _MOST_QUESTIONED), novelty)
            lengths = np.array([sum(map(len, first)), len(grid[0][1])], float)
            sampled = len(grid) < len(groups(known)) * len(parts(questioned))
            judgements.append(Judgement(float(own.mean()), lengths, signs, sampled))
        return judgements
