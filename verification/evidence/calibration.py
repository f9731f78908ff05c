"""A rule from scores to likelihood ratios, with the trials that validate it and the bounds that they support."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from verification.evidence import bounds
from verification.evidence.regression import Rule
from verification.evidence.scale import SCREENING_LIMIT
from verification.evidence.trials import Trials
from verification.evidence.validation import Validation
from verification.methods.model import Floats, Indices

# How many of the trials count as near a case.
_NEAR_SHARE, _FEWEST_NEAR = 0.05, 200


@dataclass(frozen=True)
class Calibration:
    rule: Rule
    lower: float
    upper: float
    # The validation trials: each one's unbounded log10 LR, truth, and known and questioned tokens and author.
    log10_lrs: Floats
    same: NDArray[np.bool_]
    lengths: Floats
    authors: Indices

    @classmethod
    def fit(cls, folds: Sequence[tuple[Trials, Floats]], blind: int) -> Calibration:
        """`folds` holds each fold's trials, with the scores of a model that never saw their questioned texts."""
        scores = np.vstack([each for _, each in folds]).astype(float)
        lengths = np.vstack([trials.pairs.lengths() for trials, _ in folds])
        same = np.concatenate([trials.same for trials, _ in folds])
        fold_of = np.repeat(np.arange(len(folds)), [len(trials.same) for trials, _ in folds])
        alike = sum(trials.independent_same for trials, _ in folds)
        unlike = sum(trials.independent_different for trials, _ in folds)

        rule = Rule.fit(scores, lengths, same, alike, blind)
        log10_lrs = rule.log10_lr(scores, lengths)
        for fold in range(len(folds) if len(folds) > 1 else 0):
            # The error rates that users see come from weights fitted to other authors.
            held = fold_of == fold
            if same[~held].all() or not same[~held].any():
                continue
            independent = alike - folds[fold][0].independent_same
            others = Rule.fit(scores[~held], lengths[~held], same[~held], independent, blind)
            log10_lrs[held] = others.log10_lr(scores[held], lengths[held])

        upper = bounds.upper(log10_lrs[same], log10_lrs[~same], unlike)
        lower = -bounds.upper(-log10_lrs[~same], -log10_lrs[same], alike)
        if np.mean([trials.within_work for trials, _ in folds]) > 0.5:
            # Parts of one work agree more than two works do, so a true author would be ruled out too readily.
            lower = max(lower, -SCREENING_LIMIT)
        authors = np.unique(np.vstack([trials.authors for trials, _ in folds]), return_inverse=True)[1].reshape(-1, 2)
        return cls(rule, lower, upper, log10_lrs.astype(np.float32), same, lengths.astype(np.float32), authors)

    def near(self, lengths: Floats) -> tuple[Floats, Floats]:
        """The same-author and different-author trials whose known and questioned lengths are closest to `lengths`."""

        def nearest(side: NDArray[np.bool_]) -> Floats:
            order = np.argsort(np.square(np.log(self.lengths[side] / lengths)).sum(1), kind="stable")
            return self.log10_lrs[side][order[: max(_FEWEST_NEAR, int(_NEAR_SHARE * len(order)))]]

        return nearest(self.same), nearest(~self.same)

    def validation(self, limits: tuple[float, float], near: Floats | None = None) -> Validation:
        """On all the trials, or on those `near` two lengths."""
        sides = (self.log10_lrs[self.same], self.log10_lrs[~self.same]) if near is None else self.near(near)
        lengths = "short and long texts" if near is None else "text lengths near this case's"
        return Validation.of(f"this model's validation trials, with {lengths}", *sides, *limits)

    @cached_property
    def longest(self) -> tuple[int, int]:
        """The most known and questioned tokens for which there are still many trials."""
        known, questioned = np.percentile(self.lengths, 99, axis=0)
        return int(known), int(questioned)
