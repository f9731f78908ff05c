import numpy as np
from numpy.typing import NDArray

from verification.methods.model import Floats


def cllr(same: Floats, different: Floats) -> float:
    """The cost of log10 LRs as stated: 0 is perfect, and 1 is what saying nothing costs."""
    costs = np.logaddexp(0, -same * np.log(10)).mean() + np.logaddexp(0, different * np.log(10)).mean()
    return float(costs / 2 / np.log(2))


def eer(same: Floats, different: Floats) -> float:
    """The error rate at the threshold where misses and false alarms are equally common."""
    thresholds = np.append(np.unique(np.concatenate([same, different])), np.inf)
    missed = np.searchsorted(np.sort(same), thresholds) / len(same)
    alarms = 1 - np.searchsorted(np.sort(different), thresholds) / len(different)
    return float(np.interp(0, missed - alarms, missed))


def confusion(actual: NDArray[np.int64], predicted: NDArray[np.int64], classes: int) -> list[list[int]]:
    """One row for each actual class."""
    return np.bincount(actual * classes + predicted, minlength=classes**2).reshape(classes, classes).tolist()
