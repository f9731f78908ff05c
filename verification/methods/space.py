"""One view's n-grams as a space in which an author's texts lie close together."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from verification.methods.model import Floats, Indices, Pairs
from verification.storage import State
from verification.text import ngrams

_COHORT = 128
_COHORT_TEXTS = 6
_BETWEEN_WORKS = 2
_TINY = 1e-4


@dataclass(frozen=True)
class Space:
    """A text is y = its unit-length root (or log) counts times `weights`, less `centre`.

    Whitening is never applied to a vector. A whitened product is y.y' less the product of the two
    texts' coordinates along `basis[:, :damped]`, which keeps the counts sparse. The other columns
    of `basis` give the whitened products with a cohort of population authors, each of unit length.
    """

    ngrams: NDArray[np.int32]
    weights: Floats
    centre: Floats
    basis: Floats
    damped: int
    logs: bool

    @classmethod
    def fit(
        cls, counts: Any, authors: Indices, works: Indices, size: int, directions: int, seed: int, logs: bool = False
    ) -> Space:
        from sklearn.utils.extmath import randomized_svd

        kept = ngrams.commonest(counts, size)
        texts = ngrams.unit_rows(counts, kept, np.log1p if logs else np.sqrt).toarray()
        centre = texts.mean(0)
        own = [np.flatnonzero(authors == author) for author in np.unique(authors)]
        random = np.random.default_rng(seed)
        chosen = np.resize(random.permutation(len(own)), _COHORT)
        cohort = np.array([texts[random.permutation(own[i])[:_COHORT_TEXTS]].mean(0) for i in chosen]) - centre
        residuals = texts
        for rows in own:
            residuals[rows] -= texts[rows].mean(0)
        # Known and questioned text come from different works, so what changes between works matters most.
        for work in np.unique(works):
            residuals[works == work] += _BETWEEN_WORKS * residuals[works == work].mean(0)

        # The square root, because full standardisation lets rare n-grams drown the steady ones.
        deviation = np.sqrt(np.einsum("ij,ij->j", residuals, residuals) / len(residuals))
        weights = (deviation + 0.3 * deviation.mean() + _TINY) ** -0.5
        residuals *= weights
        cohort *= weights

        # What varies most between one author's texts is mostly topic.
        damped = max(1, min(directions, (len(texts) - len(own)) // 2, len(kept) // 4))
        _, singular, axes = randomized_svd(residuals, damped, n_iter=2, random_state=seed)
        level = max(singular[-1] ** 2, 0.01 * singular[0] ** 2, _TINY)
        damping = axes.T * np.sqrt(1 - level / np.maximum(singular**2, level))

        whitened = cohort - cohort @ damping @ damping.T
        squares = np.maximum(np.einsum("ij,ij->i", cohort, whitened), _TINY)
        # Scaled so that an ordinary author has unit length, which makes the folds' scores comparable.
        weights /= np.sqrt(squares.mean())
        basis = np.hstack([damping, whitened.T / np.sqrt(squares)])
        # Rounded now, so that a saved space, at half the size, gives the very same scores.
        return cls(
            kept, weights, centre * weights, np.ascontiguousarray(basis.astype(np.float16), np.float32), damped, logs
        )

    def state(self) -> State:
        return {each.name: getattr(self, each.name) for each in fields(self)} | {"basis": self.basis.astype(np.float16)}

    @classmethod
    def restore(cls, state: State) -> Space:
        return cls(**state | {"basis": state["basis"].astype(np.float32)})

    @cached_property
    def _origin(self) -> Floats:
        return self.centre @ self.basis

    def scores(self, counts: Any, pairs: Pairs) -> Floats:
        """For each pair: the whitened cosine, standardised against the cohort from both sides."""
        texts = ngrams.unit_rows(counts, self.ngrams, np.log1p if self.logs else np.sqrt)
        texts.data *= self.weights[texts.indices]
        coordinates = texts @ self.basis - self._origin
        known_coordinates = pairs.averaging() @ coordinates
        product, known_squares, squares = products(texts, self.centre, pairs)
        known = self._side(known_squares, known_coordinates)[pairs.known]
        questioned = self._side(squares, coordinates)[pairs.questioned]
        along = known_coordinates[pairs.known, : self.damped], coordinates[pairs.questioned, : self.damped]
        cosine = (product - np.einsum("ij,ij->i", *along)) / np.sqrt(known[:, 0] * questioned[:, 0])
        return (cosine - known[:, 1]) / known[:, 2] + (cosine - questioned[:, 1]) / questioned[:, 2]

    def _side(self, squares: Floats, coordinates: Floats) -> Floats:
        """Each vector's whitened squared length, and the mean and deviation of its cosines with the cohort."""
        squares = np.maximum(squares - np.square(coordinates[:, : self.damped]).sum(1), 0) + 0.01
        cosines = coordinates[:, self.damped :] / np.sqrt(squares)[:, None]
        return np.column_stack([squares, cosines.mean(1), cosines.std(1) + 0.001])


def products(texts: Any, centre: Floats, pairs: Pairs) -> tuple[Floats, Floats, Floats]:
    """About `centre`: each pair's product, and the squared length of each known set's mean and of each text."""
    centre = centre.astype(float)
    product, known_squares = _products(
        texts.indptr, texts.indices, texts.data, centre, *pairs.by_known_set, pairs.known, pairs.questioned
    )
    return product, known_squares, texts.power(2).sum(axis=1) - 2 * (texts @ centre) + centre @ centre


@njit(cache=True, nogil=True, fastmath=True)
def _products(
    starts: Indices,
    columns: Indices,
    values: Floats,
    centre: Floats,
    members: Indices,
    edges: Indices,
    order: Indices,
    known: Indices,
    questioned: Indices,
) -> tuple[Floats, Floats]:
    product, squares = np.zeros(len(order)), np.zeros(len(edges) - 1)
    place = 0
    for number in range(len(squares)):
        mean, share = -centre, 1 / (edges[number + 1] - edges[number])
        for text in members[edges[number] : edges[number + 1]]:
            for entry in range(starts[text], starts[text + 1]):
                mean[columns[entry]] += share * values[entry]
        squares[number], offset = (mean * mean).sum(), (mean * centre).sum()
        while place < len(order) and known[order[place]] == number:
            pair, total = order[place], 0.0
            for entry in range(starts[questioned[pair]], starts[questioned[pair] + 1]):
                total += values[entry] * mean[columns[entry]]
            product[pair] = total - offset
            place += 1
    return product, squares
