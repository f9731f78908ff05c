"""What a population's writing is like, described apart from any kind of model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verification.methods.model import Floats, Pairs
from verification.methods.space import products
from verification.methods.usage import Usage
from verification.storage import State
from verification.text import ngrams, views
from verification.text.text import Text

VIEWS = (views.SHAPE, views.WORDS, views.CHARACTERS)
_NGRAMS = 1000


@dataclass(frozen=True)
class Scores:
    """Turns one view's counts into z-scores of its commonest n-grams, once `centre` is taken off."""

    ngrams: NDArray[np.int32]
    weights: Floats
    centre: Floats

    @classmethod
    def fit(cls, counts: Any) -> Scores:
        kept = ngrams.commonest(counts, _NGRAMS)
        rows = ngrams.unit_rows(counts, kept, np.log1p).toarray()
        deviation = rows.std(0)
        weights = 1 / (deviation + 0.1 * deviation.mean() + 1e-4) / np.sqrt(len(kept), dtype=np.float32)
        return cls(kept, weights, rows.mean(0) * weights)

    def rows(self, counts: Any) -> Any:
        rows = ngrams.unit_rows(counts, self.ngrams, np.log1p)
        rows.data *= self.weights[rows.indices]
        return rows


@dataclass(frozen=True, eq=False)
class Profile:
    parts: list[tuple[Scores, Usage]]
    seen: frozenset[str]

    @classmethod
    def fit(cls, texts: Sequence[Text], seen: frozenset[str]) -> Profile:
        counts = (view.matrix(texts) for view in VIEWS)
        return cls([(Scores.fit(each), Usage.fit(each, sum(map(len, texts)))) for each in counts], seen)

    def measure(self, pairs: Pairs) -> Floats:
        """For each pair and view: two measures of how the sides depart from the population together, then two
        of how far the questioned side departs alone."""
        columns = []
        for view, (scores, usage) in zip(VIEWS, self.parts, strict=True):
            counts = view.matrix(pairs.texts)
            product, _, squares = products(scores.rows(counts), scores.centre, pairs)
            ratio, *_, novelty = usage.scores(counts, pairs).T
            distance = np.log(squares[pairs.questioned] + 0.01)
            columns += [np.arcsinh(product / 0.02), 4 * ratio, np.log(novelty + 0.01), distance]
        return np.column_stack(columns)

    def state(self) -> State:
        return {"parts": [[vars(scores), usage.state()] for scores, usage in self.parts], "seen": sorted(self.seen)}

    @classmethod
    def restore(cls, state: State) -> Profile:
        parts = [(Scores(**scores), Usage.restore(usage)) for scores, usage in state["parts"]]
        return cls(parts, frozenset(state["seen"]))
