"""The chaos game: a text as a walk over the pixels of an image."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from verification.text.text import Text, code_points

CLASSES = 16
# Digits that decide a pixel. The image is 2**DEPTH on a side.
DEPTH = 7
# The paper's classes, in the order of their base-4 codes.
_ENGLISH = "ghj|iy|t|m|lr|a| |s|e|n|\t\n()-+[]0123456789?!:;,.|u|bdp|fvw|ckqxz|o"
_MOST_LISTED = 5000


def _folded(text: Text) -> NDArray[np.uint32]:
    return code_points(unicodedata.normalize("NFKD", text.string.lower()))


@dataclass(frozen=True)
class Alphabet:
    """Each code point's class, or -1 for one that is skipped. Those past the table are in its last entry."""

    classes: NDArray[np.int8]
    # Whether case and accents are dropped first.
    folds: bool

    @classmethod
    def english(cls) -> Alphabet:
        classes = np.full(129, -1, np.int8)
        for code, members in enumerate(_ENGLISH.split("|")):
            classes[code_points(members)] = code
        return cls(classes, True)

    @classmethod
    def derived(cls, texts: Sequence[Text], seed: int) -> Alphabet:
        """Classes of about equal frequency. Each seed groups the characters differently."""
        counts = np.bincount(np.concatenate([text.points for text in texts]))
        random = np.random.default_rng(seed)
        classes, loads = (np.arange(len(counts) + 1) % CLASSES).astype(np.int8), np.zeros(CLASSES)
        for point in np.argsort(-counts * random.uniform(0.5, 1, len(counts)))[: min(_MOST_LISTED, (counts > 0).sum())]:
            classes[point] = lightest = (loads + random.uniform(0, 0.5, CLASSES)).argmin()
            loads[lightest] += counts[point]
        return cls(classes, False)

    def coverage(self, texts: Sequence[Text]) -> float:
        """The share of their characters that it does not skip."""
        return float(np.concatenate([self._classes(text) >= 0 for text in texts]).mean())

    def _classes(self, text: Text) -> NDArray[np.int8]:
        return self.classes.take(_folded(text) if self.folds else text.points, mode="clip")

    def walk(self, text: Text) -> NDArray[np.int16]:
        """The two pixels that each character visits, numbered by rows from 1.

        Each digit moves the point half way to its corner, so the last `DEPTH` digits are a pixel's bits.
        """
        classes = self._classes(text)
        digits = np.column_stack(np.divmod(classes[classes >= 0], 4)).ravel()
        # The walk starts in the middle, which is where these digits lead.
        digits = np.concatenate([[0] * (DEPTH - 1), [3], digits]).astype(np.int16)
        corners = (digits >> 1 << DEPTH) + (digits & 1)
        pixels = sum(corners[1 + age : len(corners) - DEPTH + 1 + age] << age for age in range(DEPTH))
        return np.reshape(pixels + 1, (-1, 2))


def walks(alphabets: Sequence[Alphabet], text: Text) -> NDArray[np.int16]:
    """Two columns for each alphabet. One that skips characters is stretched with zeros, to keep in step."""
    own = [alphabet.walk(text) for alphabet in alphabets]
    columns = np.zeros((max(map(len, own)), len(own), 2), np.int16)
    for number, walk in enumerate(own):
        columns[np.arange(len(walk)) * len(columns) // max(len(walk), 1), number] = walk
    return columns.reshape(len(columns), 2 * len(own))
