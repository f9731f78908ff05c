"""Runs of words that two texts share. Copied words show a common source, not a common writer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from verification.text import ngrams
from verification.text.text import Text
from verification.text.tokens import Hashes

# Long enough that a set phrase is not a copy.
RUN = 10
# A near-copy has this share of its shorter runs in one other text. That survives a change to every ninth word.
_SHORT_RUN, _NEAR_SHARE = 5, 0.4


def runs(text: Text, length: int = RUN) -> Hashes:
    return list(ngrams.rolling(text.words, length))[-1]


def near_copies(texts: Sequence[Text], protected: int = 0) -> set[int]:
    """The places of the texts that are largely in a longer one, or in one of the first `protected`."""
    return {copy for copy, _ in copies_and_sources(texts, protected) if copy >= protected}


def copies_and_sources(texts: Sequence[Text], protected: int = 0) -> list[tuple[int, int]]:
    if len(texts) < 2:
        return []
    order = sorted(range(len(texts)), key=lambda number: (number >= protected, -len(texts[number].words)))
    own = [np.unique(runs(texts[number], _SHORT_RUN)) for number in order]
    sizes = np.array([len(each) for each in own])
    owners = np.repeat(np.arange(len(own)), sizes)
    _, firsts, places = np.unique(np.concatenate(own), return_index=True, return_inverse=True)
    sources = owners[firsts][places]
    borrowed, counts = np.unique((owners * len(own) + sources)[sources != owners], return_counts=True)
    # A run counted for the first text that has it, so a source's true share may be larger.
    suspects = zip(*np.divmod(borrowed[counts >= _NEAR_SHARE / 4 * sizes[borrowed // len(own)]], len(own)), strict=True)
    return [(order[a], order[b]) for a, b in suspects if np.isin(own[a], own[b]).mean() >= _NEAR_SHARE]


def without_shared(text: Text, others: Sequence[Text]) -> tuple[Text, int]:
    """`text` less the runs that it shares with `others`, and the number of words that went."""
    if any(np.array_equal(text.words, other.words) for other in others):
        return Text(""), len(text.words)
    starts = np.isin(runs(text), np.concatenate([runs(other) for other in others]))
    if not starts.any():
        return text, 0
    shared = np.convolve(starts, np.ones(RUN, int)) > 0
    # Each word takes with it whatever follows, up to the next word.
    edges = np.append(text.tokens.starts[text.tokens.is_word][1:], len(text.string))
    keep = np.repeat(~shared, np.diff(edges, prepend=0))
    return Text(text.points[keep].tobytes().decode("utf-32-le", "surrogatepass")), int(shared.sum())


def _sample(text: Text) -> Hashes:
    """A quarter of the runs, chosen by value, so that copies yield the same ones."""
    hashes = runs(text)
    return np.unique(hashes[hashes >> np.uint64(62) == 0])


@dataclass(frozen=True)
class Fingerprints:
    """Finds whose texts a text was taken from, without keeping the texts."""

    hashes: Hashes
    owners: NDArray[np.int32]

    @classmethod
    def of(cls, texts: Sequence[Text], owners: Sequence[int]) -> Fingerprints:
        samples = [_sample(text) for text in texts]
        hashes = np.concatenate(samples)
        order = np.argsort(hashes, kind="stable")
        return cls(hashes[order], np.repeat(np.array(owners, np.int32), [len(each) for each in samples])[order])

    def owners_of(self, text: Text) -> set[int]:
        """Those who have at least half of the text."""
        sample = _sample(text)
        first, last = (np.searchsorted(self.hashes, sample, side) for side in ("left", "right"))
        found = last > first
        if 2 * found.sum() < max(len(sample), 1):
            return set()
        shares = [np.unique(self.owners[start:stop]) for start, stop in zip(first[found], last[found], strict=True)]
        return set(np.flatnonzero(2 * np.bincount(np.concatenate(shares)) >= len(sample)).tolist())
