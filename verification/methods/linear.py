"""Linear support vector machines on tf-idf n-grams, one for each author against the rest."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import sparse

from verification.methods.model import Floats, Indices, labelled, sample
from verification.text import ngrams
from verification.text.passages import Passage
from verification.text.text import Text
from verification.text.views import View

_MOST_EPOCHS = 40
_TOLERANCE = 0.1
# Weights, as n-grams times authors.
_MOST_WEIGHTS = 20_000_000
_MOST_FOR_IDF = 20_000
_TEXTS_AT_ONCE = 2000


@dataclass(frozen=True)
class TfIdf:
    ngrams: NDArray[np.int32]
    idf: Floats

    @classmethod
    def fit(cls, counts: Any, size: int) -> TfIdf:
        kept = ngrams.commonest(counts, size)
        idf = 1 + np.log((counts.shape[0] + 1) / (ngrams.frequencies(counts)[kept] + 1))
        return cls(kept, idf.astype(np.float32))

    def rows(self, counts: Any) -> Any:
        return ngrams.unit_rows(counts, self.ngrams, np.log1p, self.idf)


def margins(
    views: Sequence[View], passages: Sequence[Passage], texts: Sequence[Text], cost: float, seed: int
) -> Floats:
    """One row for each of `texts`, and one column for each of the passages' authors."""
    known, authors = labelled(passages)
    size = _MOST_WEIGHTS // max(int(authors.max()) + 1, 64) // len(views)
    sampled = [each.text for each in sample(passages, _MOST_FOR_IDF)]
    fitted = [TfIdf.fit(view.matrix(sampled), size) for view in views]

    def rows(some: Sequence[Text]) -> Any:
        blocks = [tfidf.rows(view.matrix(some, keep=False)) for view, tfidf in zip(views, fitted, strict=True)]
        return sparse.hstack(blocks, format="csr") * np.float32(len(views) ** -0.5)

    def all_rows(every: Sequence[Text]) -> Any:
        # In blocks, so that the raw counts of a large set are never all in memory.
        with ThreadPoolExecutor(2) as pool:
            blocks = pool.map(rows, [every[at : at + _TEXTS_AT_ONCE] for at in range(0, len(every), _TEXTS_AT_ONCE)])
            return sparse.vstack(list(blocks), format="csr")

    weights, offsets = train(all_rows(known), authors, cost, seed)
    return all_rows(texts) @ weights + offsets


def train(rows: Any, authors: Indices, cost: float, seed: int) -> tuple[Floats, Floats]:
    """Weights and offsets, under the squared hinge loss. Every author counts alike, whatever their amount of text.

    LIBLINEAR's problem and method, but with all the authors in each pass over the texts, which is many times quicker.
    """
    sizes = np.bincount(authors)
    costs = cost * len(authors) / len(sizes) / sizes[authors]
    return _descend(rows.indptr, rows.indices, rows.data, rows.shape[1], authors, costs, seed)


@njit(cache=True, nogil=True, fastmath=True)
def _descend(
    starts: Indices, columns: Indices, values: Floats, width: int, authors: Indices, costs: Floats, seed: int
) -> tuple[Floats, Floats]:
    np.random.seed(seed)
    count = authors.max() + 1
    weights, offsets = np.zeros((width, count), np.float32), np.zeros(count, np.float32)
    duals = np.zeros((len(authors), count), np.float32)
    for _ in range(_MOST_EPOCHS):
        worst = 0.0
        for text in np.random.permutation(len(authors)):
            margins, square, ridge = offsets.copy(), 1.0, 0.5 / costs[text]
            for entry in range(starts[text], starts[text + 1]):
                value, row = values[entry], weights[columns[entry]]
                square += value * value
                for author in range(count):
                    margins[author] += value * row[author]
            steps = np.zeros(count, np.float32)
            for author in range(count):
                sign, dual = 1 if author == authors[text] else -1, duals[text, author]
                slope = sign * margins[author] - 1 + ridge * dual
                duals[text, author] = max(dual - slope / (square + ridge), 0)
                steps[author] = sign * (duals[text, author] - dual)
                worst = max(worst, abs(slope) if dual else -slope)
            offsets += steps
            for entry in range(starts[text], starts[text + 1]):
                value, row = values[entry], weights[columns[entry]]
                for author in range(count):
                    row[author] += value * steps[author]
        if worst < _TOLERANCE:
            break
    return weights, offsets
