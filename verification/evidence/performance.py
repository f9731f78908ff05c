"""How well a verifier does on its own validation trials, as plain data for a page."""

from dataclasses import asdict
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from verification.evaluation import metrics
from verification.evidence.panel import Standard
from verification.evidence.verifier import Verifier

# In tokens: the edges for known text, then for questioned text.
_LENGTHS = {"known": (0, 500, 2000, np.inf), "questioned": (0, 70, 200, 600, np.inf)}
_FEWEST_TRIALS = 30


def report(verifier: Verifier) -> dict[str, Any]:
    standard = verifier.unseen or verifier.seen
    assert standard
    trials, rows = standard.calibration, []
    for lengths, (side, edges) in zip(trials.lengths.T, _LENGTHS.items(), strict=True):
        for least, most in pairwise(edges):
            chosen = (least <= lengths) & (lengths < most)
            if min(trials.same[chosen].sum(), (~trials.same[chosen]).sum()) >= _FEWEST_TRIALS:
                tokens = [int(lengths[chosen].min()), int(lengths[chosen].max())]
                rows.append({"side": side, "tokens": tokens} | _figures(standard, chosen))
    tally = metrics.Tally.of(trials.log10_lrs[trials.same], trials.log10_lrs[~trials.same])
    return asdict(trials.validation(standard.limits)) | {
        "limits": standard.limits,
        "by_length": rows,
        "det": _det(tally),
        "roc": _roc(tally),
        "auc": tally.auc,
        "map": verifier.atlas.chart() if verifier.atlas else {},
    }


def _figures(standard: Standard, chosen: NDArray[np.bool_]) -> dict[str, Any]:
    trials = standard.calibration
    stated, same = trials.log10_lrs[chosen].clip(*standard.limits).round(2), trials.same[chosen]
    figures = metrics.with_intervals(stated, same, trials.authors[chosen], ("eer", "cllr"))
    return figures | {"trials": len(same), "innocent_at_10": float(np.mean(stated[~same] >= 1))}


def _roc(tally: metrics.Tally) -> list[list[float]]:
    """False alarms and hits, about a hundredth of the way apart."""
    missed, alarms = tally.errors()
    _, thinned = np.unique((alarms - missed).round(2), return_index=True)
    return np.column_stack([alarms, 1 - missed])[thinned].round(4).tolist()


def _det(tally: metrics.Tally) -> list[list[float]]:
    """False alarms and misses: as shares, then as the normal deviates that a DET plot's axes are in."""
    missed, alarms = tally.errors()
    points = np.column_stack([alarms, missed])
    points = points[((points > 5e-4) & (points < 0.9)).all(1)]
    deviates = ndtri(points)
    _, thinned = np.unique((deviates[:, 0] - deviates[:, 1]).round(1), return_index=True)
    return np.hstack([points, deviates])[thinned].round(4).tolist()
