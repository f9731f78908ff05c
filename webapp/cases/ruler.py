"""The verbal scale as it is drawn: one cell of equal width for each grade."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from verification.evidence.scale import GRADES, word


@dataclass(frozen=True)
class Ruler:
    # Each cell's grade, its finding, and the ratio at its left edge.
    cells: list[tuple[str, str, str]]
    # From the left, in percent: the answer, and the range that it could have had.
    marker: float
    lower: float
    upper: float


def of(log10_lr: float, lower: float, upper: float) -> Ruler:
    # Up to "strong", unless this answer could go further.
    widest = max(-lower, upper, 3.5)
    edges = [edge for edge in np.log10(list(GRADES)) if edge < widest]
    edges.append(max(edges[-1] + 1, widest))
    edges = [-edge for edge in reversed(edges)] + edges
    cells = []
    for left, right in pairwise(edges):
        wording, times = word((left + right) / 2), word(left).times
        cells.append((wording.strength or "neither", wording.finding, f"1/{times}" if left < 0 else times))
    return Ruler(cells, *np.interp([log10_lr, lower, upper], edges, np.linspace(0, 100, len(edges))).round(2).tolist())
