"""Mock cases among people whose identity is known, at many lengths."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from verification.methods.model import Pairs
from verification.text.passages import MOST_KNOWN, SHORTEST, Passage, by_author, by_work, spread
from verification.text.text import Text

# For each fold.
_KNOWN_SETS = 300
_QUESTIONED = 800
_SAME_PAIRS = 4000
_DIFFERENT_PAIRS = 12_000

_FEWEST_TOKENS = SHORTEST // 2


@dataclass(frozen=True)
class Trials:
    pairs: Pairs
    same: NDArray[np.bool_]
    # Each trial's known and questioned author.
    authors: NDArray[np.str_]
    # Many trials of few authors are not independent. These are the counts that the bounds may rely on.
    independent_same: int
    independent_different: int
    # The share of same-author trials whose two sides come from one work, and so share a topic.
    within_work: float


def draw(
    known: Sequence[Passage],
    questioned: Sequence[Passage],
    seed: int,
    impostors: Sequence[Passage] = (),
    most_known: int = MOST_KNOWN,
) -> Trials:
    """Known sets from `known`, against passages from `questioned`. No work is on both sides of one trial.

    Given `impostors`, they alone supply the different-author trials.
    """
    random = np.random.default_rng(seed)
    authors = list(by_author(known).values())
    authors = [authors[i] for i in random.permutation(len(authors))]
    overlapping = not set(known).isdisjoint(questioned)
    draws = [_known_set(authors[i % len(authors)], overlapping, most_known, random) for i in range(_KNOWN_SETS)]
    sets = [(passages, used) for passages, used in draws if passages]
    # A small population is gone through several times, cut differently each time.
    asked = [
        passage
        for side in (questioned, impostors)
        if side
        for passage in spread(side, _QUESTIONED) * min(4, max(1, _QUESTIONED // len(side)))
    ]
    texts = [shortened(each.text, random) if random.random() < 0.5 else each.text for each in asked]

    same = np.array([passages[0].author for passages, _ in sets])[:, None] == [each.author for each in asked]
    fresh = np.array([[each not in used for each in asked] for _, used in sets])
    different = ~same & ~np.isin([each.author for each in asked], list(by_author(known)) if impostors else [])
    chosen = [
        (row, column)
        for allowed, most in ((same & fresh, _SAME_PAIRS), (different, _DIFFERENT_PAIRS))
        for row, column in random.permutation(np.argwhere(allowed))[:most].tolist()
    ]
    known_texts = [[each.text for each in passages] for passages, _ in sets]
    sides = [(sets[row][0][0], asked[column]) for row, column in chosen]
    alike = [(one, other) for one, other in sides if one.author == other.author]
    unlike = {(one.author, other.author) for one, other in sides if one.author != other.author}
    return Trials(
        pairs=Pairs.of([(known_texts[row], texts[column]) for row, column in chosen]),
        same=np.array([one.author == other.author for one, other in sides]),
        authors=np.array([(one.author, other.author) for one, other in sides]),
        independent_same=min(len({other for _, other in alike}), 10 * len({one.author for one, _ in alike})),
        independent_different=min(len(sides) - len(alike), 2 * len(unlike)),
        within_work=sum(one.work == other.work for one, other in alike) / max(len(alike), 1),
    )


def _known_set(
    own: list[Passage], spare_one: bool, most: int, random: np.random.Generator
) -> tuple[list[Passage], set[Passage]]:
    """Some of an author's passages, and all the passages of the works that they come from."""
    works = by_work(own)
    works = [works[i] for i in random.permutation(len(works))[spare_one:]]
    pool = [(passage, work) for work in works for passage in work]
    if not pool:
        return [], set()
    if random.random() < 0.5:
        pool = [pool[i] for i in random.permutation(len(pool))]
    pool = pool[: round(_log_uniform(0.6, min(len(pool), most) + 0.5, random))]
    passages = [passage for passage, _ in pool]
    if len(passages) == 1 and random.random() < 0.5:
        passages = [Passage(shortened(passages[0].text, random), passages[0].author, passages[0].work)]
    return passages, {passage for _, work in pool for passage in work}


def shortened(text: Text, random: np.random.Generator) -> Text:
    if len(text) <= _FEWEST_TOKENS:
        return text
    length = round(_log_uniform(_FEWEST_TOKENS, len(text), random))
    start = int(random.integers(len(text) - length + 1))
    return text.cut(start, start + length)


def _log_uniform(low: float, high: float, random: np.random.Generator) -> float:
    return float(np.exp(random.uniform(np.log(low), np.log(high))))
