"""Empirical lower and upper bounds (ELUB; Vergeer and others, 2016)."""

import numpy as np

from verification.methods.model import Floats

_THRESHOLDS = np.arange(0, 6.001, 0.01)


def upper(supporting: Floats, misleading: Floats, independent: int) -> float:
    """The largest log10 LR at which acting on the trials still beats saying nothing.

    `misleading` counts as `independent` observations, plus one more that is as wrong as can be.
    """
    missed = np.searchsorted(np.sort(supporting), _THRESHOLDS, "right") / len(supporting)
    misled = 1 - np.searchsorted(np.sort(misleading), _THRESHOLDS, "right") / len(misleading)
    cost = missed + 10**_THRESHOLDS * (misled * independent + 1) / (independent + 1)
    useless = np.flatnonzero(cost > 1)
    return float(_THRESHOLDS[max(useless[0] - 1, 0) if len(useless) else -1])
