"""`fusion`: five views of a text, each scored in its own whitened space. Calibration weighs them."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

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
# Each holds several dense copies of the population.
_VIEWS_AT_ONCE = 2


class Fusion(Model):
    settings: FusionSettings

    def fit(self, passages: Sequence[Passage], monitor: Monitor) -> None:
        # Here, so that two threads do not race to import it, and its BLAS is loaded in time to be limited.
        import sklearn.utils.extmath  # noqa: F401

        authors = spread(list(by_author(passages).values()), _MOST_PASSAGES // 3)
        samples = [spread(own, _MOST_PASSAGES // len(authors)) for own in authors]
        texts = [passage.text for own in samples for passage in own]
        labels = np.repeat(np.arange(len(samples)), [len(own) for own in samples])
        self.common = commonest([text.words for text in texts], self.settings.common_words)
        fit = partial(
            Space.fit, authors=labels, size=self.settings.ngrams, directions=self.settings.directions, seed=self.seed
        )
        with _threads() as pool:
            self.spaces = list(pool.map(fit, self._counts(texts)))

    def scores(self, pairs: Pairs) -> Floats:
        with _threads() as pool:
            return np.hstack(list(pool.map(Space.scores, self.spaces, self._counts(pairs.texts), repeat(pairs))))

    def state(self) -> State:
        spaces = [vars(space) | {"basis": space.basis.astype(np.float16)} for space in self.spaces]
        return {"common": self.common, "spaces": spaces}

    def restore(self, state: State) -> None:
        self.common = state["common"]
        self.spaces = [Space(**space | {"basis": space["basis"].astype(np.float32)}) for space in state["spaces"]]

    def _counts(self, texts: Sequence[Text]) -> Iterator[Any]:
        for view in (views.CHARACTERS, views.WORDS, views.VOCABULARY, views.masked(self.common), views.SHAPE):
            yield ngrams.matrix([view.count(text) for text in texts])


@contextmanager
def _threads() -> Iterator[ThreadPoolExecutor]:
    """Views side by side, each on one core: most of their work is sparse, which BLAS's own threads cannot share."""
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(_VIEWS_AT_ONCE) as pool:
        yield pool
