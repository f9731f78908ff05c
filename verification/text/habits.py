"""Habits that a person can name and find in a text: marks of punctuation and case, words, and pairs of words."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np
import regex
from numpy.typing import NDArray

from verification.text.text import Text
from verification.text.tokens import UNSPACED, positions

Span = tuple[int, int]


def _spaced(mark: str) -> str:
    return f"{mark} "


def _first(mark: str) -> str:
    return mark[0]


# Each one's pattern, and how a writer without the habit would have put it.
MARKS: dict[str, tuple[str, Callable[[str], str]]] = {
    "no space after a comma": (r",(?=\p{L})(?!" + UNSPACED + ")", _spaced),
    "no space after the end of a sentence": (r"(?<=\p{Ll}{2})[.!?](?=\p{Lu})", _spaced),
    "a space before a comma": (r"(?<=\S) +,", str.strip),
    "a space before a full stop": (r"(?<=\w) +\.(?!\.)", str.strip),
    "a space before a question or exclamation mark": (r"(?<=\w) +[?!]", str.strip),
    "a space before a colon or semicolon": (r"(?<=\w) +[:;](?=\s)", str.strip),
    "spaces inside brackets": (r"\( +|(?<=\S) +\)", str.strip),
    "two or more spaces after a sentence": (r"[.!?] {2,}", lambda mark: mark[:2]),
    "extra spaces between words": (r"(?<=[\w,]) {2,}(?=\w)", _first),
    "a small letter at the start of a sentence": (r"(?<=\p{L}{2}[.!?] {1,3})\p{Ll}", str.upper),
    "a small letter at the start of a line": (r"(?m)^\p{Ll}", str.upper),
    "a small “i” standing alone": (r"(?<![\w'.])i(?![\w.])", str.upper),
    "words in capitals": (r"\b\p{Lu}{3,}\b", str.lower),
    "a letter three or more times in a row": (r"(\p{L})\1{2,}", _first),
    "a dash between spaces": (r"(?<=\S) -+ (?=\S)", _first),
    "a hyphen within a word": (r"(?<=\p{L})-(?=\p{L})", lambda _: " "),
    "a line that ends without a stop": (r"(?<=[\p{L}\p{N}])\n", lambda _: ".\n"),
    "a blank line between paragraphs": (r"\n\n", _first),
    "an indented line": (r"(?m)^[ \t]+", lambda _: ""),
    "numbers in digits": (r"\b\d+\b ?", lambda _: ""),
}
_PATTERNS = {name: regex.compile(pattern) for name, (pattern, _) in MARKS.items()}
_LETTERS = r"(?:(?!" + UNSPACED + r")[\p{L}\p{M}\u200c])+"
_UNITS = regex.compile(rf"(?P<word>{UNSPACED}|{_LETTERS}(?:'{_LETTERS})*)|[^\w\s]+")


def find(string: str) -> dict[str, list[Span]]:
    """Where each habit stands, by its name."""
    found = defaultdict(list)
    for name, pattern in _PATTERNS.items():
        if spans := [match.span() for match in pattern.finditer(string)]:
            found[name] = spans
    last = None
    for unit in _UNITS.finditer(string):
        found[f"“{unit[0].lower()}”"].append(unit.span())
        if last and unit["word"] and string[last.end() : unit.start()] in ("", " "):
            found[f"“{string[last.start() : unit.end()].lower()}”"].append((last.start(), unit.end()))
        last = unit if unit["word"] else None
    return found


def count_marks(string: str) -> list[int]:
    """How often each of `MARKS` stands there."""
    return [len(pattern.findall(string)) for pattern in _PATTERNS.values()]


def is_mark(name: str) -> bool:
    return name in MARKS


def without(string: str, name: str, spans: Sequence[Span]) -> str:
    """The text as it would be without the habit at `spans`."""
    pieces, done = [], 0
    for start, stop in spans:
        if start >= done:
            pieces.append(string[done:start])
            if is_mark(name):
                pieces.append(MARKS[name][1](string[start:stop]))
            elif string[stop : stop + 1] == " " and string[start - 1 : start] in ("", " ", "\n"):
                stop += 1
            done = stop
    return "".join(pieces) + string[done:]


def _key(name: str) -> int:
    return crc32(name.encode(errors="replace"))


@dataclass(frozen=True)
class Census:
    """How often a population shows each habit. It keeps checksums, and none of the text."""

    keys: NDArray[np.uint64]
    counts: NDArray[np.int32]
    words: int

    @classmethod
    def of(cls, texts: Iterable[Text]) -> Census:
        counts, words = Counter[int](), 0
        for text in texts:
            words += len(text.words)
            counts.update({_key(name): len(spans) for name, spans in find(text.string).items()})
        keys = sorted(counts)
        return cls(np.array(keys, np.uint64), np.array([counts[key] for key in keys], np.int32), max(words, 1))

    def count(self, names: Sequence[str]) -> NDArray[np.int32]:
        return np.append(self.counts, 0)[positions(self.keys, np.array(list(map(_key, names)), np.uint64))]
