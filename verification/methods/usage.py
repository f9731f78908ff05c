"""Which n-grams a writer uses at all, against how many of the population's texts use them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from verification.methods.model import Floats, Indices, Pairs
from verification.storage import State
from verification.text import ngrams

# The population counts for as much as this many tokens of the writer's own.
_PRIOR_TOKENS = 4000
# What an n-gram that nobody uses is credited with, in texts.
_UNSEEN = 0.3
_RARE_SHARE = 0.01
# Numbers of texts are kept to 2%, in a byte, since there are millions of them.
_STEPS = 16
_TEXTS_AT = np.append(0, 2 ** (np.arange(255) / _STEPS))


@dataclass(frozen=True)
class Usage:
    """A Dirichlet-multinomial model. An n-gram counts once in a text, so that a topic's repeats add nothing."""

    levels: NDArray[np.uint8]
    texts: int
    total: int
    prior: float

    @classmethod
    def fit(cls, counts: Any, tokens: int) -> Usage:
        frequency = ngrams.frequencies(counts)
        # numpy searches a mask several times faster than it does numbers.
        used = np.flatnonzero(frequency > 0)
        levels = np.zeros(ngrams.BUCKETS, np.uint8)
        levels[used] = np.minimum(1 + np.round(_STEPS * np.log2(frequency[used])), 255)
        total = max(counts.nnz, 1)
        return cls(levels, counts.shape[0], total, _PRIOR_TOKENS * total / tokens)

    def state(self) -> State:
        used = np.flatnonzero(self.levels > 0).astype(np.int32)
        return {"used": used, "levels": self.levels[used], "sizes": [self.texts, self.total, self.prior]}

    @classmethod
    def restore(cls, state: State) -> Usage:
        levels = np.zeros(ngrams.BUCKETS, np.uint8)
        levels[state["used"]] = state["levels"]
        return cls(levels, *state["sizes"])

    @cached_property
    def _rates(self) -> Floats:
        return (_TEXTS_AT + _UNSEEN) / self.total

    def scores(self, counts: Any, pairs: Pairs) -> Floats:
        """For each pair, five columns.

        The log ratio for each questioned n-gram, under the known writer's model and the population's; what a
        population text would get; the cosine on rare n-grams alone; how common the questioned n-grams are; and
        the share of them that nobody uses.
        """
        members, edges, order = pairs.by_known_set
        gains = np.log1p(np.arange(np.diff(edges).max() + 1)[:, None] / (self.prior * self._rates))
        rare = np.log((self.texts + 1) / (_TEXTS_AT + 1)) ** 2 * (max(_RARE_SHARE * self.texts, 1) >= _TEXTS_AT)
        known, shared = _sums(
            counts.indptr, counts.indices, self.levels, members, edges, order, pairs.known, pairs.questioned,
            gains, self._rates * (_TEXTS_AT > 0), rare,
        )  # fmt: skip
        size, expected, known_square = known[pairs.known].T
        own = _histograms(counts.indptr, counts.indices, self.levels)
        shares = own / np.maximum(own.sum(1, keepdims=True), 1)
        asked = np.column_stack([np.maximum(own.sum(1), 1), own @ rare, shares @ np.log(self._rates), shares[:, 0]])
        asked_size, asked_square, commonness, novelty = asked[pairs.questioned].T
        cost = np.log(self.prior / (self.prior + size))
        cosine = shared[:, 1] / np.sqrt((known_square + 25) * (asked_square + 25))
        return np.column_stack(
            [shared[:, 0] / asked_size + cost, expected + cost, np.sqrt(cosine + 1e-3), commonness, novelty]
        )


@njit(cache=True, nogil=True)
def _histograms(starts: Indices, buckets: Indices, levels: NDArray[np.uint8]) -> Floats:
    found = np.zeros((len(starts) - 1, 256))
    for text in range(len(found)):
        for bucket in buckets[starts[text] : starts[text + 1]]:
            found[text, levels[bucket]] += 1
    return found


@njit(cache=True, nogil=True)
def _sums(
    starts: Indices,
    buckets: Indices,
    levels: NDArray[np.uint8],
    members: Indices,
    edges: Indices,
    order: Indices,
    known: Indices,
    questioned: Indices,
    gains: Floats,
    rates: Floats,
    rare: Floats,
) -> tuple[Floats, Floats]:
    """Each known set's size, expected gain and squared rare length, then each pair's gain and rare product."""
    for_sets, for_pairs = np.zeros((len(edges) - 1, 3)), np.zeros((len(order), 2))
    users = np.zeros(len(levels), np.uint16)
    place = 0
    for number in range(len(for_sets)):
        own = members[edges[number] : edges[number + 1]]
        for text in own:
            for bucket in buckets[starts[text] : starts[text + 1]]:
                users[bucket] += 1
        while place < len(order) and known[order[place]] == number:
            pair, gain, product = order[place], 0.0, 0.0
            for bucket in buckets[starts[questioned[pair]] : starts[questioned[pair] + 1]]:
                gain += gains[users[bucket], levels[bucket]]
                product += users[bucket] * rare[levels[bucket]]
            for_pairs[pair] = gain, product
            place += 1
        size, expected, square = 0.0, 0.0, 0.0
        for text in own:
            for bucket in buckets[starts[text] : starts[text + 1]]:
                times, level = float(users[bucket]), levels[bucket]
                size += times
                expected += gains[users[bucket], level] * rates[level]
                square += times * times * rare[level]
                users[bucket] = 0
        for_sets[number] = size, expected, square
    return for_sets, for_pairs
