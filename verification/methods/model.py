"""What every kind's class does. Splits, calibration, bounds and the guard are added once, in `evidence`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verification.monitor import Monitor
from verification.storage import State
from verification.text.passages import LONGEST, Passage, by_author, split, spread
from verification.text.text import Text

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.int64]

# Beyond these the scores hardly change, while time and memory keep growing.
_MOST_TO_FIT = 3000
_MOST_KNOWN = 20_000
_PAIRS_AT_ONCE = 400_000


def sample(passages: Sequence[Passage], most: int) -> list[Passage]:
    """An equal share for each author, where there are more than `most`."""
    authors = list(by_author(passages).values())
    share = len(passages) if len(passages) <= most else max(3, most // len(authors))
    return [passage for own in authors for passage in spread(own, share)]


def to_fit(passages: Sequence[Passage], most: int = _MOST_TO_FIT) -> list[Passage]:
    """As `sample`, but of fewer authors where there are very many: what is fitted need not have seen them all."""
    authors = spread(list(by_author(passages).values()), most // 3)
    return sample(passages if len(passages) <= most else [passage for own in authors for passage in own], most)


def labelled(passages: Sequence[Passage], authors: Iterable[str] = ()) -> tuple[list[Text], Indices]:
    """The texts, and each one's author by number: their place in `authors`, or else in the passages."""
    numbers = {author: number for number, author in enumerate(authors or by_author(passages))}
    return [passage.text for passage in passages], np.array([numbers[passage.author] for passage in passages])


@dataclass(frozen=True)
class Pairs:
    """Sets of known texts against questioned texts. The texts stand once, so each is measured once."""

    texts: list[Text]
    known_sets: list[tuple[int, ...]]
    known: Indices
    questioned: Indices

    @classmethod
    def of(cls, pairs: Sequence[tuple[Sequence[Text], Text]]) -> Pairs:
        texts: dict[Text, int] = {}
        sets: dict[tuple[Text, ...], int] = {}
        known = [sets.setdefault(tuple(known_set), len(sets)) for known_set, _ in pairs]
        questioned = [texts.setdefault(text, len(texts)) for _, text in pairs]
        known_sets = [tuple(texts.setdefault(text, len(texts)) for text in known_set) for known_set in sets]
        return cls(list(texts), known_sets, np.array(known), np.array(questioned))

    @classmethod
    def grid(cls, known_sets: Sequence[Sequence[Text]], questioned: Sequence[Text]) -> Pairs:
        """Each questioned text in turn against every known set."""
        texts = [*questioned, *(text for known_set in known_sets for text in known_set)]
        edges = np.cumsum([len(questioned), *map(len, known_sets)]).tolist()
        asked, known = np.divmod(np.arange(len(questioned) * len(known_sets)), len(known_sets))
        return cls(texts, [tuple(range(start, stop)) for start, stop in pairwise(edges)], known, asked)

    @classmethod
    def in_batches(
        cls, score: Callable[[Pairs], Floats], batches: Sequence[Sequence[tuple[Sequence[Text], Text]]]
    ) -> list[Floats]:
        """Each batch's rows. They are scored together, so that each text is measured once."""
        if not batches:
            return []
        rows = score(cls.of([pair for batch in batches for pair in batch]))
        return np.split(rows, np.cumsum([len(batch) for batch in batches])[:-1])

    def lengths(self) -> Floats:
        """Known and questioned tokens, one row for each pair."""
        sizes = np.array([len(text) for text in self.texts], float)
        totals = np.array([sizes[list(members)].sum() for members in self.known_sets])
        return np.column_stack([totals[self.known], sizes[self.questioned]])

    def averaging(self) -> Any:
        """The sparse matrix that takes one row for each text to one mean for each known set."""
        from scipy import sparse

        members, edges, _ = self.by_known_set
        weights = np.repeat(1 / np.diff(edges), np.diff(edges)).astype(np.float32)
        return sparse.csr_array((weights, members, edges), shape=(len(self.known_sets), len(self.texts)))

    @cached_property
    def by_known_set(self) -> tuple[Indices, Indices, Indices]:
        """For compiled loops: all the sets' texts, where each set starts among them, and the pairs in sets' order."""
        edges = np.cumsum([0, *map(len, self.known_sets)])
        return np.concatenate(self.known_sets), edges, np.argsort(self.known, kind="stable")

    def of_each_set(self) -> list[Indices]:
        """The pairs that each known set is in."""
        return np.split(self.by_known_set[2], np.cumsum(np.bincount(self.known, minlength=len(self.known_sets)))[:-1])


class Model(ABC):
    # Groups of the `author_scores` that can each name an author alone.
    plain_scores: Sequence[slice] = ()

    def __init__(self, settings: Any, seed: int) -> None:
        self.settings = settings
        self.seed = seed

    @abstractmethod
    def fit(self, passages: Sequence[Passage], monitor: Monitor) -> None: ...

    @abstractmethod
    def scores(self, pairs: Pairs) -> Floats:
        """One row of raw scores for each pair. A row depends on no other pair."""

    def chunks(self, text: Text) -> list[Text]:
        """The parts of a long text that are attributed one by one."""
        return split(text, LONGEST) or [text]

    @property
    def blind_scores(self) -> int:
        """Where some scores see the topic and others hardly do, how many of the latter end each row."""
        return 0

    def fit_to_candidates(self, passages: Sequence[Passage], monitor: Monitor) -> None:
        """As `fit`, for passages by the candidates themselves and not by a population."""
        self.fit(passages, monitor)

    def author_scores(self, passages: Sequence[Passage], texts: Sequence[Text], monitor: Monitor) -> Floats:
        """Fit to the candidates' own passages, and give raw scores: text by author by score."""
        self.fit_to_candidates(passages, monitor)
        known = [[each.text for each in own] for own in by_author(sample(passages, _MOST_KNOWN)).values()]
        step, blocks = max(1, _PAIRS_AT_ONCE // len(known)), []
        for start in range(0, len(texts), step):
            monitor.progress("Scoring", start, len(texts))
            blocks.append(self.scores(Pairs.grid(known, texts[start : start + step])).astype(np.float32))
        return np.vstack(blocks).reshape(len(texts), len(known), -1)

    @abstractmethod
    def state(self) -> State:
        """What `fit` learned."""

    @abstractmethod
    def restore(self, state: State) -> None: ...
