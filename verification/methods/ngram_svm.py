"""`ngram-svm`: a linear support vector machine on tf-idf character n-grams."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from verification.methods import linear
from verification.methods.model import Floats, Model, Pairs, labelled, to_fit
from verification.methods.settings import NgramSvmSettings
from verification.monitor import Monitor
from verification.storage import State
from verification.text import views
from verification.text.passages import Passage
from verification.text.text import Text

_VIEW = views.View("characters 2-5", views.CHARACTERS.symbols, 2, 5)
_OTHERS = 150
_MOST_NGRAMS = 50_000


class NgramSvm(Model):
    settings: NgramSvmSettings

    def fit(self, passages: Sequence[Passage], monitor: Monitor) -> None:
        counts = _VIEW.matrix(labelled(to_fit(passages))[0])
        self.tfidf = linear.TfIdf.fit(counts, _MOST_NGRAMS)
        self.others = self.tfidf.rows(counts[np.random.default_rng(self.seed).permutation(counts.shape[0])[:_OTHERS]])

    def scores(self, pairs: Pairs) -> Floats:
        """The margin under a machine that tells the known texts from the population's, and the population's own."""
        from sklearn.svm import SVC

        texts, others = self.tfidf.rows(_VIEW.matrix(pairs.texts)), self.others.T.toarray(order="C")
        among_others, with_others = self.others @ others, texts @ others
        scores = np.zeros((len(pairs.known), 2))
        for members, own in zip(map(list, pairs.known_sets), pairs.of_each_set(), strict=True):
            rows = [*members, *pairs.questioned[own]]
            products = np.hstack([(texts[rows] @ texts[members].T).toarray(), with_others[rows]])
            kernel = np.vstack([products[: len(members)], np.hstack([with_others[members].T, among_others])])
            machine = SVC(C=self.settings.cost, kernel="precomputed", class_weight="balanced", tol=1e-5)
            machine.fit(kernel, np.arange(len(kernel)) < len(members))
            margins = machine.decision_function(np.vstack([products[len(members) :], kernel[len(members) :].mean(0)]))
            scores[own, 0], scores[own, 1] = margins[:-1], margins[-1]
        return scores

    def author_scores(self, passages: Sequence[Passage], texts: Sequence[Text], monitor: Monitor) -> Floats:
        return linear.margins([_VIEW], passages, texts, self.settings.cost, self.seed)[:, :, None]

    def state(self) -> State:
        return {"tfidf": vars(self.tfidf), "others": [self.others.data, self.others.indices, self.others.indptr]}

    def restore(self, state: State) -> None:
        self.tfidf = linear.TfIdf(**state["tfidf"])
        shape = len(state["others"][2]) - 1, len(self.tfidf.ngrams)
        self.others = sparse.csr_array(tuple(state["others"]), shape=shape)
