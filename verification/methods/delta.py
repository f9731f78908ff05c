"""`delta`: the distance between standardised rates of the commonest tokens (Burrows 2002; Smith and Aldridge 2011)."""

from collections.abc import Sequence

import numpy as np

from verification.methods.model import Floats, Model, Pairs, labelled, to_fit
from verification.methods.settings import DeltaSettings
from verification.monitor import Monitor
from verification.storage import State
from verification.text.passages import Passage
from verification.text.text import Text
from verification.text.tokens import commonest, positions

_PAIRS_AT_ONCE = 2000


class Delta(Model):
    settings: DeltaSettings

    def fit(self, passages: Sequence[Passage], monitor: Monitor) -> None:
        texts, _ = labelled(to_fit(passages))
        self.words = commonest([text.tokens.lowered for text in texts], self.settings.words)
        rates = _rates(self._counts(texts))
        self.mean, deviation = rates.mean(0), rates.std(0)
        # A token with one rate in every text tells nothing.
        self.scale = np.divide(1, deviation, out=np.zeros_like(deviation), where=deviation > 1e-7)

    def scores(self, pairs: Pairs) -> Floats:
        """The cosine, or minus Burrows's Delta. The known texts count as one."""
        counts = self._counts(pairs.texts)
        known, questioned = ((_rates(each) - self.mean) * self.scale for each in (pairs.averaging() @ counts, counts))
        if cosine := self.settings.distance == "cosine":
            known, questioned = (z / (np.linalg.norm(z, axis=1, keepdims=True) + 1e-9) for z in (known, questioned))
        scores = []
        for at in range(0, len(pairs.known), _PAIRS_AT_ONCE):
            one, other = known[pairs.known[at:][:_PAIRS_AT_ONCE]], questioned[pairs.questioned[at:][:_PAIRS_AT_ONCE]]
            scores.append((one * other).sum(1) if cosine else -np.abs(one - other).sum(1) / max(len(self.words), 1))
        return np.concatenate(scores)[:, None]

    def state(self) -> State:
        return {"words": self.words, "mean": self.mean, "scale": self.scale}

    def restore(self, state: State) -> None:
        self.words, self.mean, self.scale = state["words"], state["mean"], state["scale"]

    def _counts(self, texts: Sequence[Text]) -> Floats:
        """The first column counts all the other tokens."""
        places = (positions(self.words, text.tokens.lowered) + 1 for text in texts)
        return np.array([np.bincount(each, minlength=len(self.words) + 1) for each in places], np.float32)


def _rates(counts: Floats) -> Floats:
    return counts[:, 1:] / np.maximum(counts.sum(1, keepdims=True), 1e-9)
