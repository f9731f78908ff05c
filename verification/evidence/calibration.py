"""From raw scores to bounded likelihood ratios, as a function of the amount of text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from verification.evidence import bounds
from verification.evidence.scale import SCREENING_LIMIT
from verification.evidence.trials import Trials
from verification.evidence.validation import Validation
from verification.methods.model import Floats

# The weight of the data against the penalty, for each independent same-author trial.
_TRUST = 0.5
# How many of the trials count as near a case.
_NEAR_SHARE, _FEWEST_NEAR = 0.1, 200


@dataclass(frozen=True)
class Regression:
    """Logistic regression in which each score's weight depends on both lengths."""

    centre: Floats
    scale: Floats
    length_range: Floats
    weights: Floats
    offset: float

    @classmethod
    def fit(cls, scores: Floats, lengths: Floats, same: NDArray[np.bool_], independent: int) -> "Regression":
        from sklearn.linear_model import LogisticRegression

        columns = np.hstack([scores, np.log(lengths)])
        centre, scale = columns.mean(0), columns.std(0) + 1e-3
        balance = np.where(same, 1 / same.sum(), 1 / (~same).sum())
        fitted = LogisticRegression(C=_TRUST * independent, solver="newton-cholesky", tol=1e-8)
        fitted.fit(_design((columns - centre) / scale), same, balance)
        length_range = np.array([lengths.min(0), lengths.max(0)])
        return cls(centre, scale, length_range, fitted.coef_[0] / np.log(10), float(fitted.intercept_[0] / np.log(10)))

    def log10_lr(self, scores: Floats, lengths: Floats) -> Floats:
        columns = np.hstack([scores, np.log(np.clip(lengths, *self.length_range))])
        return _design((columns - self.centre) / self.scale) @ self.weights + self.offset


def _design(columns: Floats) -> Floats:
    scores, known, questioned = columns[:, :-2], columns[:, -2:-1], columns[:, -1:]
    # Halved, so that the penalty holds the length terms back more than the scores themselves.
    lengths = known / 2, questioned / 2
    return np.hstack([columns, scores * lengths[0], scores * lengths[1], known * questioned, columns[:, -2:] ** 2])


@dataclass(frozen=True)
class Calibration:
    regression: Regression
    lower: float
    upper: float
    # The validation trials: each one's unbounded log10 LR, truth, and known and questioned tokens.
    log10_lrs: Floats
    same: NDArray[np.bool_]
    lengths: Floats

    @classmethod
    def fit(cls, folds: Sequence[tuple[Trials, Floats]]) -> "Calibration":
        """`folds` holds each fold's trials, with the scores of a model that never saw their questioned texts."""
        scores = np.vstack([each for _, each in folds]).astype(float)
        lengths = np.vstack([trials.pairs.lengths() for trials, _ in folds])
        same = np.concatenate([trials.same for trials, _ in folds])
        fold_of = np.repeat(np.arange(len(folds)), [len(trials.same) for trials, _ in folds])
        alike = sum(trials.independent_same for trials, _ in folds)
        unlike = sum(trials.independent_different for trials, _ in folds)

        regression = Regression.fit(scores, lengths, same, alike)
        log10_lrs = regression.log10_lr(scores, lengths)
        for fold in range(len(folds) if len(folds) > 1 else 0):
            # The error rates that users see come from weights fitted to other authors.
            held = fold_of == fold
            others = Regression.fit(scores[~held], lengths[~held], same[~held], alike - folds[fold][0].independent_same)
            log10_lrs[held] = others.log10_lr(scores[held], lengths[held])

        upper = bounds.upper(log10_lrs[same], log10_lrs[~same], unlike)
        lower = -bounds.upper(-log10_lrs[~same], -log10_lrs[same], alike)
        if np.mean([trials.within_work for trials, _ in folds]) > 0.5:
            # Parts of one work agree more than two works do, so a true author would be ruled out too readily.
            lower = max(lower, -SCREENING_LIMIT)
        return cls(regression, lower, upper, log10_lrs.astype(np.float32), same, lengths.astype(np.float32))

    def validation(self, limits: tuple[float, float], near: Floats | None = None) -> Validation:
        """On all the trials, or on those whose known and questioned lengths are closest to `near`."""
        sides = []
        for side in (self.same, ~self.same):
            log10_lrs = self.log10_lrs[side]
            if near is not None:
                nearest = np.argsort(np.linalg.norm(np.log(self.lengths[side] / near), axis=1), kind="stable")
                log10_lrs = log10_lrs[nearest[: max(_FEWEST_NEAR, int(_NEAR_SHARE * len(nearest)))]]
            sides.append(log10_lrs)
        lengths = "short and long texts" if near is None else "text lengths near this case's"
        return Validation.of(f"this model's validation trials, with {lengths}", sides[0], sides[1], *limits)

    def longest(self) -> tuple[int, int]:
        """The most known and questioned tokens for which there are still many trials."""
        known, questioned = np.percentile(self.lengths, 99, axis=0)
        return int(known), int(questioned)
