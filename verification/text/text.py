"""A text, with the arrays that every method reads."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from verification.text.ngrams import Counts
from verification.text.tokens import Hashes, Tokens, positions, tokenise

_AS_TYPED = {
    "\r\n": "\n",
    "\r": "\n",
    **dict.fromkeys("\ufeff\u00ad\u200b", ""),
    **dict.fromkeys("\u00a0\u202f", " "),
    **dict.fromkeys("‘’‚", "'"),
    **dict.fromkeys("“”„", '"'),
    "…": "...",
    "–": "-",
    "—": "--",
}


def normalise(string: str) -> str:
    """Undo what a program does and a writer does not, or two texts would match for passing through the same program."""
    for saved, typed in _AS_TYPED.items():
        string = string.replace(saved, typed)
    lines = "\n".join(line.rstrip() for line in unicodedata.normalize("NFC", string).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip()


def code_points(string: str) -> NDArray[np.uint32]:
    return np.frombuffer(string.encode("utf-32-le", "surrogatepass"), np.uint32)


class Text:
    def __init__(self, string: str) -> None:
        self.string = normalise(string)
        # By view, so that the folds of a model count a text once between them.
        self.counts: dict[str, Counts] = {}
        self._cuts: dict[tuple[int, int], Text] = {}

    @property
    def points(self) -> NDArray[np.uint32]:
        return code_points(self.string)

    @cached_property
    def tokens(self) -> Tokens:
        return tokenise(self.points)

    @cached_property
    def words(self) -> Hashes:
        return self.tokens.lowered[self.tokens.is_word]

    def __len__(self) -> int:
        """The length in tokens, the measure that suits both spaced and unspaced scripts."""
        return len(self.tokens)

    def spelling(self, token: int) -> str:
        return self.string[self.tokens.starts[token] : self.tokens.ends[token]]

    def cut(self, start: int, stop: int) -> Text:
        """The tokens from `start` up to `stop`."""
        stop = min(stop, len(self))
        if start == 0 and stop == len(self):
            return self
        # Kept, since checks, models and the guard all ask for the same passages.
        if (start, stop) not in self._cuts:
            self._cuts[start, stop] = Text(self.string[self.tokens.starts[start] : self.tokens.ends[stop - 1]])
        return self._cuts[start, stop]


def spell(vocabulary: Hashes, texts: Iterable[Text]) -> list[str]:
    """A sorted vocabulary's words in lower case, as they stand in the texts that it was made from."""
    words, missing = [""] * len(vocabulary), np.append(np.ones(len(vocabulary), bool), False)
    for text in texts:
        places = positions(vocabulary, text.tokens.lowered)
        for token in np.flatnonzero(missing[places]).tolist():
            words[places[token]] = text.spelling(token).lower()
        missing[places] = False
    return words
