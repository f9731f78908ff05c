"""`lambdag`: the candidate's grammar model against those of equal samples of the population (Nini and others 2024)."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

import numpy as np

from verification.methods import kneser_ney
from verification.methods.kneser_ney import END, Grams, Symbols
from verification.methods.model import Floats, Indices, Model, Pairs, labelled, to_fit
from verification.methods.settings import LambdaGSettings
from verification.monitor import Monitor
from verification.storage import State
from verification.text.passages import Passage
from verification.text.text import Text
from verification.text.tokens import commonest, positions

# Masked words, and signs too rare to have a symbol of their own.
_WORD, _SIGN = 1, 2
_STOPS = Text(".?!\n۔؟。？！।").tokens.lowered
# The population is sampled at these sizes, and interpolated between them. Known text is cut to the last.
_SIZES = 30 * 2 ** np.arange(10)


class LambdaG(Model):
    settings: LambdaGSettings

    def fit(self, passages: Sequence[Passage], monitor: Monitor) -> None:
        texts, _ = labelled(to_fit(passages))
        self.common = commonest([text.tokens.lowered for text in texts], self.settings.common_words)
        symbols = np.concatenate([self._symbols(text) for text in texts])
        sentences = np.split(symbols, np.flatnonzero(symbols == END)[:-1] + 1)
        order = np.random.default_rng(self.seed).permutation(len(sentences))
        self.population = np.concatenate([sentences[i] for i in order])[: self.settings.samples * _SIZES[-1]]

    def scores(self, pairs: Pairs) -> Floats:
        """Lambda-G in log10: for each token, and over the square root of their number."""
        encoded = [self._symbols(text) for text in pairs.texts]
        order, discount = self.settings.order, self.settings.discount

        def grams(texts: Indices) -> Grams:
            return kneser_ney.grams([encoded[text] for text in texts], order)

        def likelihoods(learned: Symbols, asked: Grams) -> Floats:
            return kneser_ney.log10_likelihoods(kneser_ney.fit(learned, order), asked, discount)

        largest = min(_SIZES[-1], len(self.population))
        known = [np.concatenate([encoded[text] for text in members])[:largest] for members in pairs.known_sets]
        ratios, ordered = np.zeros(len(pairs.known)), pairs.by_known_set[2]
        sizes = np.log([len(each) for each in known])[pairs.known]
        steps = np.interp(sizes, np.log(_SIZES), np.arange(len(_SIZES)))
        with ThreadPoolExecutor(2) as pool:
            asked = (grams(pairs.questioned[own]) for own in pairs.of_each_set())
            ratios[ordered] = np.concatenate(list(pool.map(likelihoods, known, asked, buffersize=4)))
            for step, size in enumerate(_SIZES.tolist()):
                if len(near := np.flatnonzero(np.abs(steps - step) < 1)):
                    texts, places = np.unique(pairs.questioned[near], return_inverse=True)
                    theirs = list(pool.map(likelihoods, self._samples(size), repeat(grams(texts))))
                    ratios[near] -= (1 - np.abs(steps[near] - step)) * np.mean(theirs, axis=0)[places]
        return ratios[:, None] / np.array([*map(len, encoded)])[pairs.questioned, None] ** [1, 0.5]

    def state(self) -> State:
        return {"common": self.common, "population": self.population}

    def restore(self, state: State) -> None:
        self.common, self.population = state["common"], state["population"].copy()

    def _symbols(self, text: Text) -> Symbols:
        tokens = text.tokens
        places = positions(self.common, tokens.lowered)
        symbols = np.where(places >= 0, places + _SIGN + 1, np.where(tokens.is_word, _WORD, _SIGN))
        stops = np.isin(tokens.lowered, _STOPS)
        ends = np.flatnonzero(stops[:-1] & ~stops[1:]) + 1
        return np.insert(symbols, [*ends, len(symbols)], END).astype(np.uint16)

    def _samples(self, size: int) -> list[Symbols]:
        """The population's sentences are shuffled, so any stretch of them is a random sample."""
        starts = np.append(0, np.flatnonzero(self.population[:-size] == END) + 1)
        chosen = starts[np.linspace(0, len(starts) - 1, self.settings.samples).astype(int)]
        return [self.population[start : start + size] for start in chosen]
