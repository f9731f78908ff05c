"""What every kind's class does. Splits, calibration, bounds and the guard are added once, in `evidence`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verification.monitor import Monitor
from verification.storage import State
from verification.text.passages import Passage
from verification.text.text import Text

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.int64]


@dataclass(frozen=True)
class Pairs:
    """Sets of known texts against questioned texts. The texts stand once, so each is measured once."""

    texts: list[Text]
    known_sets: list[tuple[int, ...]]
    known: Indices
    questioned: Indices

    @classmethod
    def of(cls, pairs: Sequence[tuple[Sequence[Text], Text]]) -> "Pairs":
        texts: dict[Text, int] = {}
        sets: dict[tuple[Text, ...], int] = {}
        known = [sets.setdefault(tuple(known_set), len(sets)) for known_set, _ in pairs]
        questioned = [texts.setdefault(text, len(texts)) for _, text in pairs]
        known_sets = [tuple(texts.setdefault(text, len(texts)) for text in known_set) for known_set in sets]
        return cls(list(texts), known_sets, np.array(known), np.array(questioned))

    @classmethod
    def grid(cls, known_sets: Sequence[Sequence[Text]], questioned: Sequence[Text]) -> "Pairs":
        """Each questioned text in turn against every known set."""
        texts = [*questioned, *(text for known_set in known_sets for text in known_set)]
        edges = np.cumsum([len(questioned), *map(len, known_sets)]).tolist()
        asked, known = np.divmod(np.arange(len(questioned) * len(known_sets)), len(known_sets))
        return cls(texts, [tuple(range(start, stop)) for start, stop in pairwise(edges)], known, asked)

    def lengths(self) -> Floats:
        """Known and questioned tokens, one row for each pair."""
        sizes = np.array([len(text) for text in self.texts], float)
        totals = np.array([sizes[list(members)].sum() for members in self.known_sets])
        return np.column_stack([totals[self.known], sizes[self.questioned]])

    def averaging(self) -> Any:
        """The sparse matrix that takes one row for each text to one mean for each known set."""
        from scipy import sparse

        sizes = np.array([len(members) for members in self.known_sets])
        weights = np.repeat(1 / sizes, sizes).astype(np.float32)
        structure = np.concatenate(self.known_sets).astype(np.int32), np.cumsum([0, *sizes], dtype=np.int32)
        return sparse.csr_array((weights, *structure), shape=(len(sizes), len(self.texts)))


class Model(ABC):
    def __init__(self, settings: Any, seed: int) -> None:
        self.settings = settings
        self.seed = seed

    @abstractmethod
    def fit(self, passages: Sequence[Passage], monitor: Monitor) -> None: ...

    @abstractmethod
    def scores(self, pairs: Pairs) -> Floats:
        """One row of raw scores for each pair. A row depends on no other pair."""

    @abstractmethod
    def state(self) -> State:
        """What `fit` learned."""

    @abstractmethod
    def restore(self, state: State) -> None: ...


class Classifier(Model):
    """A model that also has its own output for each author that it was fitted to."""

    authors: list[str]

    @abstractmethod
    def shares(self, texts: Sequence[Text]) -> Floats:
        """One row for each text and one column for each of `authors`. Rows add up to 1."""
