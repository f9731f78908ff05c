"""`fusion`: five views of a text, each scored in two ways. Calibration weighs the scores."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from threadpoolctl import threadpool_limits

from verification.methods import linear
from verification.methods.model import Floats, Model, Pairs, labelled, to_fit
from verification.methods.settings import FusionSettings
from verification.methods.space import Space
from verification.methods.usage import Usage
from verification.monitor import Monitor
from verification.storage import State
from verification.text import views
from verification.text.passages import Passage
from verification.text.text import Text
from verification.text.tokens import commonest

# Each holds a dense copy of the population.
_VIEWS_AT_ONCE = 2
_SCORES_IN_A_VIEW = 5
_SVM_COST = 10.0


class Fusion(Model):
    settings: FusionSettings
    plain_scores = (slice(0, -1, _SCORES_IN_A_VIEW), slice(-1, None))

    def fit(self, passages: Sequence[Passage], monitor: Monitor) -> None:
        self._fit(passages, self.settings.directions, logs=False)

    def fit_to_candidates(self, passages: Sequence[Passage], monitor: Monitor) -> None:
        # The candidates' own subjects are in their texts, so here it pays to damp more, and to damp repeats more.
        self._fit(passages, 3 * self.settings.directions, logs=True)

    def _fit(self, passages: Sequence[Passage], directions: int, logs: bool) -> None:
        # Here, so that two threads do not race to import it, and its BLAS is loaded in time to be limited.
        import sklearn.utils.extmath  # noqa: F401

        passages = to_fit(passages)
        texts, authors = labelled(passages)
        works = np.unique([passage.work for passage in passages], return_inverse=True)[1]
        self.common = commonest([text.words for text in texts], self.settings.common_words)

        def fit_view(number: int, view: views.View) -> tuple[Space, Usage]:
            counts = view.matrix(texts)
            space = Space.fit(counts, authors, works, self.settings.ngrams, directions, self.seed, logs)
            return space, Usage.fit(counts, sum(map(len, texts)))

        # One BLAS thread for each view, so that the number of cores cannot change a model.
        with threadpool_limits(1, "blas"):
            self.parts = self._each_view(fit_view)

    def scores(self, pairs: Pairs) -> Floats:
        def score_view(number: int, view: views.View) -> Floats:
            counts, (space, usage) = view.matrix(pairs.texts), self.parts[number]
            return np.column_stack([space.scores(counts, pairs), usage.scores(counts, pairs)[:, :-1]])

        return np.hstack(self._each_view(score_view))

    @property
    def blind_scores(self) -> int:
        return 2 * _SCORES_IN_A_VIEW if self.settings.views == "all" else 0

    def author_scores(self, passages: Sequence[Passage], texts: Sequence[Text], monitor: Monitor) -> Floats:
        """With the candidates known, one more score can learn what tells them from each other."""
        scores = super().author_scores(passages, texts, monitor)
        monitor.progress("Separating the candidates", 0, 1)
        return np.dstack([scores, linear.margins(self._views(), passages, texts, _SVM_COST, self.seed)])

    def state(self) -> State:
        return {"common": self.common, "parts": [[space.state(), usage.state()] for space, usage in self.parts]}

    def restore(self, state: State) -> None:
        self.common = state["common"]
        self.parts = [(Space.restore(space), Usage.restore(usage)) for space, usage in state["parts"]]

    def _views(self) -> list[views.View]:
        blind = [views.masked(self.common), views.SHAPE]
        return [views.CHARACTERS, views.WORDS, views.VOCABULARY, *blind] if self.settings.views == "all" else blind

    def _each_view[T](self, work: Callable[[int, views.View], T]) -> list[T]:
        with ThreadPoolExecutor(_VIEWS_AT_ONCE) as pool:
            return list(pool.map(work, *zip(*enumerate(self._views()), strict=True)))
