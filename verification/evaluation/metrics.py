"""Every figure by which answers are judged."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import SupportsFloat

import numpy as np
from numpy.typing import NDArray

from verification.methods.model import Floats, Indices

NAMES = ("accuracy", "precision", "recall", "f1", "auc", "eer", "c_at_1", "f05u", "brier", "cllr", "min_cllr")
_RESAMPLES = 200


@dataclass(frozen=True)
class Tally:
    """The number of same-author and different-author trials at each log10 LR, rising. An LR of 1 is no answer."""

    log10_lrs: Floats
    same: Floats
    different: Floats

    @classmethod
    def of(cls, same: Floats, different: Floats) -> Tally:
        values, places = np.unique(np.concatenate([same, different]).astype(float), return_inverse=True)
        return cls(values, *(np.bincount(each, minlength=len(values)) * 1.0 for each in np.split(places, [len(same)])))

    @property
    def _hits(self) -> float:
        return float(self.same[self.log10_lrs > 0].sum())

    @property
    def _misses(self) -> float:
        return float(self.same[self.log10_lrs < 0].sum())

    @property
    def _alarms(self) -> float:
        return float(self.different[self.log10_lrs > 0].sum())

    @property
    def _unanswered(self) -> float:
        return float((self.same + self.different)[self.log10_lrs == 0].sum())

    @property
    def _total(self) -> float:
        return float(self.same.sum() + self.different.sum())

    @property
    def accuracy(self) -> float:
        return _share(self._hits + self.different[self.log10_lrs < 0].sum(), self._total)

    @property
    def precision(self) -> float:
        return _share(self._hits, self._hits + self._alarms)

    @property
    def recall(self) -> float:
        """Among those answered, as PAN counts it."""
        return _share(self._hits, self._hits + self._misses)

    @property
    def f1(self) -> float:
        return _share(2 * self._hits, 2 * self._hits + self._misses + self._alarms)

    @property
    def c_at_1(self) -> float:
        return self.accuracy * (1 + _share(self._unanswered, self._total))

    @property
    def f05u(self) -> float:
        return _share(1.25 * self._hits, 1.25 * self._hits + 0.25 * (self._misses + self._unanswered) + self._alarms)

    @property
    def brier(self) -> float:
        """The mean squared error of LR / (1 + LR). PAN reports 1 less this."""
        values = (1 + np.tanh(self.log10_lrs * np.log(10) / 2)) / 2
        return _share(self.same @ (1 - values) ** 2 + self.different @ values**2, self._total)

    @property
    def auc(self) -> float:
        return _share(
            self.same @ (self.different.cumsum() - self.different / 2), self.same.sum() * self.different.sum()
        )

    def errors(self) -> tuple[Floats, Floats]:
        """The shares of misses and of false alarms, as the threshold rises from below the lowest LR."""
        missed, rejected = (np.append(0, each.cumsum()) / each.sum() for each in (self.same, self.different))
        return missed, 1 - rejected

    @property
    def eer(self) -> float:
        """The error rate at the threshold where misses and false alarms are equally common."""
        missed, alarms = self.errors()
        return float(np.interp(0, missed - alarms, missed))

    @property
    def cllr(self) -> float:
        """The cost of the LRs as stated: 0 is perfect, and 1 is what saying nothing costs."""
        logs = self.log10_lrs * np.log(10)
        same, different = self.same / self.same.sum(), self.different / self.different.sum()
        return float(same @ np.logaddexp(0, -logs) + different @ np.logaddexp(0, logs)) / 2 / float(np.log(2))

    @property
    def min_cllr(self) -> float:
        """The cost after the best recalibration that keeps the order."""
        from scipy.optimize import isotonic_regression

        same, both = self.same / self.same.sum(), self.same / self.same.sum() + self.different / self.different.sum()
        best = isotonic_regression(same[both > 0] / both[both > 0], weights=both[both > 0]).x.clip(1e-15, 1 - 1e-15)
        return Tally(np.log10(best / (1 - best)), self.same[both > 0], self.different[both > 0]).cllr


def _share(part: SupportsFloat, whole: SupportsFloat) -> float:
    return float(part) / float(whole) if whole else 0.0


def with_intervals(
    log10_lrs: Floats, same: NDArray[np.bool_], authors: Indices, names: Sequence[str] = NAMES
) -> dict[str, list[float]]:
    """Each figure, then its 95% interval. `authors` numbers the known and the questioned author of each trial.

    Authors are resampled, and not trials, because one author's trials succeed and fail together.
    """
    values, places = np.unique(log10_lrs.astype(float), return_inverse=True)
    present, numbers = np.unique(authors, return_inverse=True)
    known, questioned = numbers.reshape(-1, 2).T
    random, rows = np.random.default_rng(0), []
    draws = random.multinomial(len(present), np.full(len(present), 1 / len(present)), _RESAMPLES)
    for times in (np.ones(len(present)), *draws):
        weights = times[known] * np.where(known == questioned, 1, times[questioned])
        tally = Tally(values, *(np.bincount(places, weights * side, len(values)) * 1.0 for side in (same, ~same)))
        if tally.same.any() and tally.different.any():
            rows.append([getattr(tally, name) for name in names])
    low, high = np.percentile(rows, [2.5, 97.5], axis=0)
    return dict(zip(names, np.column_stack([rows[0], low, high]).tolist(), strict=True))


def by_author(actual: Indices, named: Indices, authors: int) -> dict[str, Floats]:
    """Each author's precision, recall and F1, and their number of texts."""
    right, given, own = (np.bincount(each, minlength=authors) for each in (actual[actual == named], named, actual))
    precision, recall, f1 = right / given.clip(1), right / own.clip(1), 2 * right / (given + own).clip(1)
    return {"precision": precision, "recall": recall, "f1": f1, "passages": own * 1.0}
