"""Characters and tokens as arrays, for any script."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]


class Letter(IntEnum):
    """What a character is to the tokeniser. Zero means not yet looked up."""

    SMALL = 1
    CAPITAL = 2
    DIGIT = 3
    UNSPACED = 4
    SPACE = 5
    SIGN = 6


# Scripts written without spaces give one token for each character. Marks and joiners stay inside
# their word, which keeps Hindi and Persian words whole.
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_PATTERNS = {
    Letter.UNSPACED: regex.compile(UNSPACED),
    Letter.CAPITAL: regex.compile(r"[\p{Lu}\p{Lt}]"),
    Letter.SMALL: regex.compile(r"[\p{L}\p{M}\u200c]"),
    Letter.DIGIT: regex.compile(r"\p{N}"),
    Letter.SPACE: regex.compile(r"\s"),
}
_WORD = regex.compile(rf"(?V1){UNSPACED}|[[\p{{L}}\p{{M}}\p{{N}}\u200c]--{UNSPACED}]+")
_ASCII_WORD = re.compile("[A-Za-z0-9]+")


@cache
def _tables() -> tuple[NDArray[np.uint8], NDArray[np.uint32]]:
    return np.zeros(0x110000, np.uint8), np.zeros(0x110000, np.uint32)


def classify(points: NDArray[np.uint32]) -> tuple[NDArray[np.uint8], NDArray[np.uint32]]:
    """Each code point's `Letter` and its lower case. The tables fill as characters are met."""
    letters, lowers = _tables()
    unseen = points[letters[points] == 0]
    for point in set(unseen.tolist()):
        character = chr(point)
        lowers[point] = ord(character.lower()[0])
        letters[point] = next((kind for kind, pattern in _PATTERNS.items() if pattern.match(character)), Letter.SIGN)
    return letters[points], lowers[points]


def mix(values: Hashes) -> Hashes:
    """Spread each value over all 64 bits."""
    values = (values ^ (values >> np.uint64(31))) * np.uint64(0x9E3779B97F4A7C15)
    values = (values ^ (values >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)
    return values ^ (values >> np.uint64(32))


@dataclass(frozen=True)
class Tokens:
    """Words, signs and line breaks. A token is hashed by its letters, so no batch can change its number."""

    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    exact: Hashes
    lowered: Hashes
    is_word: NDArray[np.bool_]

    def __len__(self) -> int:
        return len(self.starts)


def tokenise(points: NDArray[np.uint32]) -> Tokens:
    letters, lowered = classify(points)
    joins = letters <= Letter.DIGIT
    inside = np.flatnonzero((letters != Letter.SPACE) | (points == ord("\n")))
    continues = np.zeros(len(points), bool)
    continues[1:] = joins[1:] & joins[:-1]
    firsts = np.flatnonzero(~continues[inside])
    starts = inside[firsts]
    lengths = np.diff(firsts, append=len(inside))
    places = (inside - np.repeat(starts, lengths)).astype(np.uint64) << np.uint64(21)
    exact, lower = (np.add.reduceat(mix(each[inside] + places), firsts) for each in (points, lowered))
    ends = starts + lengths
    return Tokens(starts.astype(np.int32), ends.astype(np.int32), exact, lower, letters[starts] <= Letter.UNSPACED)


def count_words(string: str) -> int:
    """As `tokenise` would find, for strings so short and many that arrays would be slower."""
    return len((_ASCII_WORD if string.isascii() else _WORD).findall(string))


def commonest(texts: Sequence[Hashes], most: int) -> Hashes:
    """The tokens that stand in most texts, and in two at least, sorted by hash."""
    hashes, counts = np.unique(np.concatenate([np.unique(tokens) for tokens in texts]), return_counts=True)
    best = np.argsort(-counts, kind="stable")[:most]
    return np.sort(hashes[best[counts[best] > 1]])


def positions(vocabulary: Hashes, tokens: Hashes) -> NDArray[np.int64]:
    """Each token's place in a sorted vocabulary, or -1."""
    places = np.searchsorted(vocabulary, tokens)
    if not len(vocabulary):
        return places - 1
    return np.where(vocabulary.take(places, mode="clip") == tokens, places, -1)
