"""Hundreds of measures of a text, each with a name that a person can read."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import regex
from numpy.typing import NDArray

from verification.text import habits
from verification.text.text import Text, spell
from verification.text.tokens import Hashes, Letter, classify, commonest, positions

_CHARACTERS, _WORDS, _FEATURES = 80, 300, 1000
_SHIFT = np.uint64(21)
_SENTENCE_END = regex.compile(r"[.!?۔؟。！？।]+(?=\s|$)|[。！？]|\n")
# Each unit that is counted by its length, with the edges of its classes.
_LENGTHS = {
    "words of {} letters": [*range(1, 15)],
    "sentences of {} tokens": [1, 4, 7, 10, 14, 18, 23, 30, 40, 55],
    "lines of {} tokens": [1, 5, 10, 20, 40, 80],
}
_MEASURES = (
    "capitals",
    "digits",
    "spaces",
    "signs",
    "mean word length",
    "deviation of word length",
    "mean sentence length",
    "deviation of sentence length",
    "mean line length",
    "different words in each 50",
    "words used once in their 50",
    "chance that two words are the same",
)


def _pairs(text: Text) -> Hashes:
    points = classify(text.points)[1].astype(np.uint64)
    return points[:-1] << _SHIFT | points[1:]


def _shown(*points: int) -> str:
    return "".join(map(chr, points)).replace(" ", "␣").replace("\n", "↵").replace("\t", "⇥")


def _rates(vocabulary: Hashes, symbols: Hashes) -> NDArray[np.float64]:
    return np.bincount(positions(vocabulary, symbols) + 1, minlength=len(vocabulary) + 1)[1:] / max(len(symbols), 1)


@dataclass(frozen=True)
class Features:
    characters: Hashes
    words: Hashes
    pairs: Hashes
    names: list[str]

    @classmethod
    def of(cls, texts: Sequence[Text]) -> Features:
        """The texts' own commonest characters and words, so that any language is served. Pairs fill up the rest."""
        characters = commonest([text.points.astype(np.uint64) for text in texts], _CHARACTERS)
        words = commonest([text.words for text in texts], _WORDS)
        names = [*_MEASURES, *habits.MARKS]
        for name, edges in _LENGTHS.items():
            spans = [str(low) if high == low + 1 else f"{low} to {high - 1}" for low, high in pairwise(edges)]
            names += [name.format(span) for span in (*spans, f"{edges[-1]} or more")]
        names += [f"character “{_shown(point)}”" for point in characters.tolist()]
        names += [f"word “{word}”" for word in spell(words, texts)]
        pairs = commonest(list(map(_pairs, texts)), _FEATURES - len(names))
        names += [f"characters “{_shown(*divmod(pair, 1 << int(_SHIFT)))}”" for pair in pairs.tolist()]
        return cls(characters, words, pairs, names)

    def measure(self, texts: Sequence[Text]) -> NDArray[np.float32]:
        """Square roots, which make a rare habit vary no more than a common one."""
        return np.sqrt(np.array([self._measure(text) for text in texts], np.float32))

    def _measure(self, text: Text) -> NDArray[np.float64]:
        tokens, letters = text.tokens, classify(text.points)[0]

        def parted(ends: Sequence[int] | NDArray[np.int64]) -> NDArray[np.int64]:
            sizes = np.diff(np.searchsorted(tokens.starts, [0, *ends, len(text.string)]))
            return sizes[sizes > 0] if len(tokens) else np.ones(1, np.int64)

        words = (tokens.ends - tokens.starts)[tokens.is_word] if len(text.words) else np.ones(1, np.int32)
        sentences = parted([match.end() for match in _SENTENCE_END.finditer(text.string)])
        lines = parted(np.flatnonzero(text.points == ord("\n")))
        kinds = np.bincount(letters, minlength=max(Letter) + 1) / max(len(letters), 1)
        # In blocks, since a longer text repeats itself more whoever wrote it.
        blocks = np.unique(
            text.words + np.arange(len(text.words), dtype=np.uint64) // np.uint64(50), return_counts=True
        )[1]
        times, count = np.unique(text.words, return_counts=True)[1], max(len(text.words), 2)
        return np.hstack(
            [
                kinds[[Letter.CAPITAL, Letter.DIGIT, Letter.SPACE, Letter.SIGN]],
                [words.mean(), words.std(), sentences.mean(), sentences.std(), lines.mean()],
                [len(blocks) / count, (blocks == 1).sum() / count, times @ (times - 1) / count / (count - 1)],
                np.array(habits.count_marks(text.string)) / count,
                *(
                    np.histogram(sizes, [*edges, np.inf])[0] / len(sizes)
                    for sizes, edges in zip((words, sentences, lines), _LENGTHS.values(), strict=True)
                ),
                _rates(self.characters, text.points.astype(np.uint64)),
                _rates(self.words, text.words),
                _rates(self.pairs, _pairs(text)),
            ]
        )
