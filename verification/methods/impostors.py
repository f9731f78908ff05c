"""`impostors`: does the candidate beat random impostors on random halves of the n-grams? (Koppel and Winter 2014)"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from verification.methods.linear import TfIdf
from verification.methods.model import Floats, Model, Pairs, labelled, to_fit
from verification.methods.settings import ImpostorsSettings
from verification.monitor import Monitor
from verification.storage import State
from verification.text import views
from verification.text.passages import MOST_KNOWN, Passage, spread

# Known texts that one set puts forward.


class Impostors(Model):
    settings: ImpostorsSettings

    def fit(self, passages: Sequence[Passage], monitor: Monitor) -> None:
        counts = views.CHARACTERS.matrix(labelled(to_fit(passages))[0])
        self.tfidf = TfIdf.fit(counts, self.settings.ngrams)
        chosen = np.random.default_rng(self.seed).permutation(counts.shape[0])[: 4 * self.settings.impostors]
        self.pool = self.tfidf.rows(counts[chosen]).toarray().astype(np.float16)

    @cached_property
    def _draws(self) -> tuple[Floats, NDArray[np.bool_]]:
        """Each round's n-grams and impostors. They are the same for every pair, so no batch can change them."""
        random, rounds = np.random.default_rng(self.seed), self.settings.rounds
        halves = random.random((len(self.tfidf.ngrams), rounds)) < 0.5
        places = random.random((len(self.pool), rounds)).argsort(0)
        return halves.astype(np.float32), places < self.settings.impostors

    def scores(self, pairs: Pairs) -> Floats:
        """The share of rounds won by the nearest known text, and the known texts' mean lead over the impostors."""
        halves, playing = self._draws
        texts = self.tfidf.rows(views.CHARACTERS.matrix(pairs.texts))
        sets = [spread(members, MOST_KNOWN) for members in pairs.known_sets]
        known = np.unique(np.concatenate(sets))
        rows = [len(self.pool) + np.searchsorted(known, members) for members in sets]
        rivals = np.vstack([self.pool.astype(np.float32), texts[known].toarray()])
        totals = rivals @ halves

        scores = np.zeros((len(pairs.known), 2))
        order = np.argsort(pairs.questioned, kind="stable")
        for own in np.split(order, np.flatnonzero(np.diff(pairs.questioned[order])) + 1):
            entries = slice(*texts.indptr[pairs.questioned[own[0]] :][:2])
            columns, values = texts.indices[entries], texts.data[entries]
            asked = [np.arange(len(self.pool)), *(rows[number] for number in pairs.known[own])]
            which, starts = np.concatenate(asked), np.cumsum([len(each) for each in asked[:-1]])
            likeness = min_max(values, rivals[which[:, None], columns], totals[which], halves[columns])
            pool = likeness[: len(self.pool)]
            wins = np.maximum.reduceat(likeness, starts) - (pool * playing).max(0)
            leads = np.add.reduceat(likeness.mean(1), starts) / np.diff(starts, append=len(which)) - pool.mean()
            # A near tie counts in part, so that rounding cannot flip a round.
            scores[own] = np.column_stack([np.clip(0.5 + wins / 1e-3, 0, 1).mean(1), leads / (pool.std() + 1e-3)])
        return scores

    def state(self) -> State:
        return {"tfidf": vars(self.tfidf), "pool": self.pool}

    def restore(self, state: State) -> None:
        self.tfidf, self.pool = TfIdf(**state["tfidf"]), state["pool"]


def min_max(text: Floats, others: Floats, totals: Floats, halves: Floats) -> Floats:
    """The sum of minima over the sum of maxima, for each other text and round.

    Only the n-grams that `text` has are given. `totals` holds the others' sums over all of each round's n-grams.
    """
    minima = np.minimum(text, others) @ halves
    return minima / (text @ halves + totals - minima + 1e-9)
