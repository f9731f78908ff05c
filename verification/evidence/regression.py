"""From a model's raw scores to an unbounded log10 LR, as a function of the amount of text."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from verification.methods.model import Floats
from verification.storage import State

# The weight of the data against the penalty, for each independent same-author trial.
_TRUST = 0.5
# In log10: how far the full LR may pass the topic-blind one, and the share that it keeps of any more.
_TOPIC_MARGIN, _BEYOND_SUPPORT = 0.5, 0.15


@dataclass(frozen=True)
class Regression:
    """Logistic regression in which each score's weight depends on both lengths."""

    centre: Floats
    scale: Floats
    length_range: Floats
    weights: Floats
    offset: float

    @classmethod
    def fit(cls, scores: Floats, lengths: Floats, same: NDArray[np.bool_], independent: int) -> Regression:
        from sklearn.linear_model import LogisticRegression

        columns = np.hstack([scores, np.log(lengths)])
        centre, scale = columns.mean(0), columns.std(0) + 1e-3
        balance = np.where(same, 1 / same.sum(), 1 / (~same).sum())
        fitted = LogisticRegression(alpha=1 / (_TRUST * independent), solver="newton-cholesky", tol=1e-8)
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
class Rule:
    """From a model's scores to a log10 LR. A strong answer needs the support of the scores that see little topic.

    The trials' innocent writers seldom share a subject with the candidate, and in a real case they often do.
    """

    full: Regression
    blind: Regression | None
    blind_columns: int

    @classmethod
    def fit(cls, scores: Floats, lengths: Floats, same: NDArray[np.bool_], independent: int, blind: int) -> Rule:
        """The last `blind` scores, if any, see little topic."""
        partial = Regression.fit(scores[:, -blind:], lengths, same, independent) if blind else None
        return cls(Regression.fit(scores, lengths, same, independent), partial, blind)

    def log10_lr(self, scores: Floats, lengths: Floats) -> Floats:
        full = self.full.log10_lr(scores, lengths)
        if not self.blind:
            return full
        supported = np.maximum(self.blind.log10_lr(scores[:, -self.blind_columns :], lengths) + _TOPIC_MARGIN, 1)
        return np.minimum(full, supported + _BEYOND_SUPPORT * (full - supported))

    @classmethod
    def restore(cls, state: State) -> Rule:
        return cls(Regression(**state["full"]), state["blind"] and Regression(**state["blind"]), state["blind_columns"])
