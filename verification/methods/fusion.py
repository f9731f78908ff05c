"""`fusion`: five views of a text, each scored in its own whitened space. Calibration weighs them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from verification.methods.model import Floats, Model, Pairs
from verification.methods.settings import FusionSettings
from verification.methods.space import Space
from verification.monitor import Monitor
from verification.storage import State
from verification.text import ngrams, views
from verification.text.passages import Passage, by_author, spread
from verification.text.text import Text
from verification.text.tokens import commonest

# Beyond this the spaces hardly change, while time and memory keep growing.
_MOST_PASSAGES = 3000


class Fusion(Model):
    settings: FusionSettings

    def fit(self, passages: Sequence[Passage], monitor: Monitor) -> None:
        authors = spread(list(by_author(passages).values()), _MOST_PASSAGES // 3)
        samples = [spread(own, _MOST_PASSAGES // len(authors)) for own in authors]
        texts = [passage.text for own in samples for passage in own]
        labels = np.repeat(np.arange(len(samples)), [len(own) for own in samples])
        self.common = commonest([text.words for text in texts], self.settings.common_words)
        self.spaces = [
            Space.fit(_counts(view, texts), labels, self.settings.ngrams, self.settings.directions, self.seed)
            for view in self._views()
        ]

    def scores(self, pairs: Pairs) -> Floats:
        spaces = zip(self._views(), self.spaces, strict=True)
        return np.hstack([space.scores(_counts(view, pairs.texts), pairs) for view, space in spaces])

    def state(self) -> State:
        spaces = [vars(space) | {"basis": space.basis.astype(np.float16)} for space in self.spaces]
        return {"common": self.common, "spaces": spaces}

    def restore(self, state: State) -> None:
        self.common = state["common"]
        self.spaces = [Space(**space | {"basis": space["basis"].astype(np.float32)}) for space in state["spaces"]]

    def _views(self) -> list[views.View]:
        return [views.CHARACTERS, views.WORDS, views.VOCABULARY, views.masked(self.common), views.SHAPE]


def _counts(view: views.View, texts: Sequence[Text]) -> Any:
    return ngrams.matrix([view.count(text) for text in texts])
