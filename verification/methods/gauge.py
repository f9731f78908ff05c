"""How alike two style vectors are, once what varies within one author is damped."""

from dataclasses import dataclass

import numpy as np

from verification.methods.model import Floats, Indices, Pairs
from verification.text.passages import spread

_SHRINKAGE = 0.5
_COHORT = 200


def unit(vectors: Floats) -> Floats:
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)


def author_means(vectors: Floats, labels: Indices) -> Floats:
    """One row for each label up to the largest."""
    sums = np.zeros((labels.max() + 1, vectors.shape[1]), vectors.dtype)
    np.add.at(sums, labels, vectors)
    return sums / np.bincount(labels).clip(1)[:, None].astype(vectors.dtype)


@dataclass(frozen=True)
class Gauge:
    centre: Floats
    whitening: Floats
    cohort: Floats

    @classmethod
    def fit(cls, vectors: Floats, labels: Indices) -> Gauge:
        centre, residuals = vectors.mean(0), (vectors - author_means(vectors, labels)[labels]).astype(float)
        scale = residuals.std(0) + 0.1 * residuals.std() + 1e-6
        residuals /= scale
        variances, axes = np.linalg.eigh(residuals.T @ residuals / len(residuals))
        whitening = (axes / np.sqrt(variances.clip(0) * (1 - _SHRINKAGE) + _SHRINKAGE) / scale[:, None]).astype("f")
        return cls(
            centre,
            np.ascontiguousarray(whitening),
            unit((np.array(spread(list(vectors), _COHORT)) - centre) @ whitening),
        )

    def scores(self, vectors: Floats, pairs: Pairs) -> Floats:
        """The whitened cosine, and the same standardised against the cohort from both sides."""
        texts = unit((vectors - self.centre) @ self.whitening)
        known = unit(pairs.averaging() @ texts)
        cosines = np.einsum("ij,ij->i", known[pairs.known], texts[pairs.questioned])

        def standardised(side: Floats, places: Indices) -> Floats:
            others = side @ self.cohort.T
            return (cosines - others.mean(1)[places]) / (others.std(1)[places] + 1e-3)

        return np.column_stack([cosines, standardised(known, pairs.known) + standardised(texts, pairs.questioned)])
