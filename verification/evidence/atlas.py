"""Where a population's authors lie, to draw them and to recognise one who comes under another name."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from verification.evidence.profile import VIEWS, Scores
from verification.methods.model import Floats, sample
from verification.storage import State
from verification.text.passages import Passage, by_author, by_work
from verification.text.text import Text

_MOST_PASSAGES = 6000


@dataclass(frozen=True)
class Atlas:
    scores: list[Scores]
    authors: list[str]
    # Each author's mean z-scores, at unit length.
    places: Floats
    # A cosine above this is more like an author's with themselves than with their nearest neighbour.
    limit: float

    @classmethod
    def fit(cls, passages: Sequence[Passage]) -> Atlas:
        passages = sample(passages, _MOST_PASSAGES)
        authors = by_author(passages)
        scores = [Scores.fit(view.matrix([each.text for each in passages])) for view in VIEWS]
        places = _places(scores, [[each.text for each in own] for own in authors.values()])
        works = [by_work(own) for own in authors.values() if len(own) > 1]
        one, other = (
            _places(scores, [[p.text for work in own[half::2] for p in work] for own in works]) for half in (0, 1)
        )
        nearest = np.percentile((places @ places.T - 2 * np.eye(len(places))).max(1), 95)
        limit = max(nearest, np.median((one * other).sum(1)), 0.3)
        return cls(scores, list(authors), places.astype(np.float16), float(limit))

    def twins(self, known_sets: Sequence[Sequence[Text]]) -> list[str | None]:
        """For each set, the author who may well have written it, if any."""
        cosines = _places(self.scores, known_sets) @ self.places.T.astype(np.float32)
        return [self.authors[row.argmax()] if row.max() > self.limit else None for row in cosines]

    def chart(self) -> dict[str, list[float]]:
        """Each author along the two directions in which authors differ most."""
        centred = self.places.astype(float) - self.places.astype(float).mean(0)
        squares, axes = np.linalg.eigh(centred @ centred.T)
        points = axes[:, :-3:-1] * np.sqrt(np.maximum(squares[:-3:-1], 0))
        return dict(zip(self.authors, points.round(3).tolist(), strict=True))

    def state(self) -> State:
        return vars(self) | {"scores": list(map(vars, self.scores))}

    @classmethod
    def restore(cls, state: State) -> Atlas:
        return cls([Scores(**each) for each in state["scores"]], state["authors"], state["places"], state["limit"])


def _places(scores: Sequence[Scores], sets: Sequence[Sequence[Text]]) -> Floats:
    sizes, texts = np.array([len(each) for each in sets]), [text for each in sets for text in each]
    sums = [
        np.add.reduceat(own.rows(view.matrix(texts)).toarray() - own.centre, sizes.cumsum() - sizes)
        for view, own in zip(VIEWS, scores, strict=True)
    ]
    places = np.hstack(sums)
    return places / (np.linalg.norm(places, axis=1, keepdims=True) + 1e-6)
