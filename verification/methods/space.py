"""One view's n-grams as a space in which an author's texts lie close together."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verification.methods.model import Floats, Indices, Pairs
from verification.text.ngrams import BUCKETS

_COHORT = 96
_TINY = 1e-4


@dataclass(frozen=True)
class Space:
    """A text is y = its unit-length log counts times `weights`, less `centre`.

    Whitening is never applied to a vector. A whitened product is y.y' less the product of the two
    texts' coordinates along `basis[:, :damped]`, which keeps the counts sparse. The other columns
    of `basis` give the whitened products with a cohort of population texts, each of unit length.
    """

    ngrams: NDArray[np.int32]
    weights: Floats
    centre: Floats
    basis: Floats
    damped: int

    @classmethod
    def fit(cls, counts: Any, authors: Indices, size: int, directions: int, seed: int) -> "Space":
        from sklearn.utils.extmath import randomized_svd

        frequency = np.bincount(counts.indices, minlength=BUCKETS)
        repeated = np.flatnonzero(frequency >= min(2, frequency.max()))
        ngrams = np.sort(repeated[np.argsort(-frequency[repeated], kind="stable")[:size]]).astype(np.int32)
        if not len(ngrams):
            ngrams = np.zeros(1, np.int32)
        texts = _unit_rows(counts, ngrams).toarray()
        centre = texts.mean(0)
        membership = (authors == np.unique(authors)[:, None]).astype(np.float32)
        residuals = texts - ((membership / membership.sum(1, keepdims=True)) @ texts)[authors]

        # The square root, because full standardisation lets rare n-grams drown the steady ones.
        deviation = np.sqrt(np.einsum("ij,ij->j", residuals, residuals) / len(residuals))
        weights = (deviation + 0.3 * deviation.mean() + _TINY) ** -0.5
        residuals *= weights

        # What varies most between one author's texts is mostly topic.
        damped = max(1, min(directions, (len(texts) - len(membership)) // 2, len(ngrams) // 4))
        _, singular, axes = randomized_svd(residuals, damped, n_iter=2, random_state=seed)
        level = max(singular[-1] ** 2, 0.01 * singular[0] ** 2, _TINY)
        damping = axes.T * np.sqrt(1 - level / np.maximum(singular**2, level))

        cohort = (texts[np.random.default_rng(seed).permutation(len(texts))[:_COHORT]] - centre) * weights
        whitened = cohort - cohort @ damping @ damping.T
        squares = np.maximum(np.einsum("ij,ij->i", cohort, whitened), _TINY)
        # Scaled so that an ordinary text has unit length, which makes the folds' scores comparable.
        weights /= np.sqrt(squares.mean())
        basis = np.hstack([damping, whitened.T / np.sqrt(squares)])
        # Rounded now, so that a saved space, at half the size, gives the very same scores.
        return cls(
            ngrams, weights, centre * weights, np.ascontiguousarray(basis.astype(np.float16), np.float32), damped
        )

    def scores(self, counts: Any, pairs: Pairs) -> Floats:
        """For each pair: the cosine, it standardised from either side, the product and both squared lengths."""
        texts = _unit_rows(counts, self.ngrams)
        texts.data *= self.weights[texts.indices]
        coordinates = texts @ self.basis - self.centre @ self.basis
        averaging = pairs.averaging()
        known = (averaging @ texts).toarray() - self.centre
        known_coordinates = averaging @ coordinates
        known_side = self._side(np.einsum("ij,ij->i", known, known), known_coordinates)[pairs.known]
        squares = texts.power(2).sum(axis=1) - 2 * (texts @ self.centre) + self.centre @ self.centre
        questioned_side = self._side(squares, coordinates)[pairs.questioned]

        terms = texts[pairs.questioned]
        terms.data *= known[np.repeat(pairs.known, np.diff(terms.indptr)), terms.indices]
        along = known_coordinates[pairs.known, : self.damped] * coordinates[pairs.questioned, : self.damped]
        product = terms.sum(axis=1) - (known @ self.centre)[pairs.known] - along.sum(1)
        cosine = product / np.sqrt(known_side[:, 0] * questioned_side[:, 0])
        standardised = [(cosine - side[:, 1]) / side[:, 2] for side in (known_side, questioned_side)]
        return np.column_stack([cosine, *standardised, product, known_side[:, 0], questioned_side[:, 0]])

    def _side(self, squares: Floats, coordinates: Floats) -> Floats:
        """Each vector's whitened squared length, and the mean and deviation of its cosines with the cohort."""
        squares = np.maximum(squares - np.square(coordinates[:, : self.damped]).sum(1), 0) + 0.01
        cosines = coordinates[:, self.damped :] / np.sqrt(squares)[:, None]
        return np.column_stack([squares, cosines.mean(1), cosines.std(1) + 0.001])


def _unit_rows(counts: Any, ngrams: NDArray[np.int32]) -> Any:
    rows = counts[:, ngrams]
    rows.data = np.log1p(rows.data)
    rows.data /= np.repeat(np.sqrt(rows.power(2).sum(axis=1)), np.diff(rows.indptr))
    return rows
