"""Views of a text: the sequences whose n-grams are counted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from verification.text import ngrams
from verification.text.text import Text
from verification.text.tokens import Hashes, Letter, classify, positions


@dataclass(frozen=True)
class View:
    name: str
    symbols: Callable[[Text], Hashes]
    shortest: int
    longest: int
    # False where the symbols depend on a population, and not on the text alone.
    cached: bool = True

    def count(self, text: Text, keep: bool = True) -> ngrams.Counts:
        counts = text.counts.get(self.name) or ngrams.count(self.symbols(text), self.shortest, self.longest)
        if self.cached and keep:
            text.counts[self.name] = counts
        return counts

    def matrix(self, texts: Sequence[Text], keep: bool = True) -> Any:
        return ngrams.matrix([self.count(text, keep) for text in texts])


def _shape(text: Text) -> Hashes:
    """`A` for a capital, `a` for a run of other letters, `0` for a digit. Signs and spaces stay."""
    points = text.points
    letters, _ = classify(points)
    stand_ins = np.zeros(max(Letter) + 1, np.uint64)
    stand_ins[[Letter.SMALL, Letter.UNSPACED, Letter.CAPITAL, Letter.DIGIT]] = list(b"aaA0")
    small = letters == Letter.SMALL
    keep = np.ones(len(points), bool)
    keep[1:] = ~(small[1:] & small[:-1])
    return np.where(letters <= Letter.UNSPACED, stand_ins[letters], points)[keep]


CHARACTERS = View("characters", lambda text: text.points.astype(np.uint64), 1, 4)
WORDS = View("words", lambda text: text.tokens.exact, 1, 2)
VOCABULARY = View("vocabulary", lambda text: text.tokens.lowered, 1, 1)
SHAPE = View("shape", _shape, 2, 5)


def masked(common: Hashes) -> View:
    """Sentence frames: every word but the `common` ones is hidden, and most of the topic with them."""

    def symbols(text: Text) -> Hashes:
        tokens = text.tokens
        return tokens.lowered * (~tokens.is_word | (positions(common, tokens.lowered) >= 0))

    return View("masked", symbols, 1, 3, cached=False)
