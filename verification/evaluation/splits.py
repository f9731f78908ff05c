from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from verification.text import ngrams, overlap, views
from verification.text.passages import Passage, by_author, by_work

FOLDS = 3
# The passages that stay, and those held out.
Split = tuple[list[Passage], list[Passage]]
Works = list[list[Passage]]


def hold_out(passages: Sequence[Passage], share: float, seed: int) -> Split:
    """The passages that stay, and about `share` of each author's. A work's passages stay on one side."""
    random = np.random.default_rng(seed)
    return _first_works(passages, share, lambda works, _: random.permutation(len(works)))


def hold_out_topics(passages: Sequence[Passage], share: float, seed: int) -> Split:
    """As `hold_out`, but half of the works held out are those most like one of them in their rarer words.

    Held out at random, a work's subject stays behind in its sequels, and following the subject looks like skill.
    The other half is random, since a questioned text may just as well be on an old subject.
    """
    random = np.random.default_rng(seed)
    counts = views.VOCABULARY.matrix([passage.text for passage in passages])
    counts.data = np.log(len(passages) / ngrams.frequencies(counts)[counts.indices])
    rows = {passage: row for row, passage in enumerate(passages)}

    def by_topic(works: Works, holding: int) -> Iterable[int]:
        firsts = counts[[rows[work[0]] for work in works]]
        likeness = (firsts @ firsts[[random.integers(len(works))]].T).toarray()[:, 0]
        likeness /= np.sqrt(firsts.power(2).sum(axis=1)) + 1e-9
        order = np.argsort(-likeness, kind="stable")
        random.shuffle(order[(holding + 1) // 2 :])
        return order

    return _first_works(passages, share, by_topic)


def _first_works(passages: Sequence[Passage], share: float, order: Callable[[Works, int], Iterable[int]]) -> Split:
    """Holds out those of each author's works that `order` puts first. It is told how many."""
    kept: list[Passage] = []
    held: list[Passage] = []
    for own in by_author(passages).values():
        works = by_work(own)
        holding = min(max(1, round(share * len(works))), len(works) - 1)
        for place, index in enumerate(order(works, holding)):
            (held if place < holding else kept).extend(works[index])
    return kept, held


def folds(passages: Sequence[Passage], count: int, seed: int) -> list[Split]:
    """Each work is held out in one of the splits, but for an author who has nothing else."""
    random, places = np.random.default_rng(seed), dict[Passage, int]()
    for works in map(by_work, by_author(passages).values()):
        for place, work in zip(random.permutation(len(works)) + random.integers(count), works, strict=True):
            places |= dict.fromkeys(work, place % count if len(works) > 1 else -1)
    return [([p for p in passages if places[p] != n], [p for p in passages if places[p] == n]) for n in range(count)]


def copies_together(passages: Sequence[Passage]) -> list[Passage]:
    """Works that share a near-copy as one work, so that no split parts them. A copy of another author's text goes."""
    works, borrowed = DisjointSet(each.work for each in passages), set()
    for copy, source in overlap.copies_and_sources([each.text for each in passages]):
        if passages[copy].author == passages[source].author:
            works.merge(passages[source].work, passages[copy].work)
        else:
            borrowed.add(passages[copy])
    # An author whose every text is borrowed, as from a template, must still be learned.
    owned = [[each for each in own if each not in borrowed] or own for own in by_author(passages).values()]
    return [replace(each, work=works[each.work]) for own in owned for each in own]


def shuffled_authors(passages: Sequence[Passage], seed: int) -> list[str]:
    """Those with a single passage come last, so that whoever is held out can give same-author trials."""
    groups = list(by_author(passages).items())
    shuffled = [groups[i] for i in np.random.default_rng(seed).permutation(len(groups))]
    return [author for author, own in sorted(shuffled, key=lambda group: len(group[1]) == 1)]


def by_authors(passages: Sequence[Passage], seed: int) -> list[Split]:
    """By author, not by text: one author on both sides flatters the error rate."""
    order = shuffled_authors(passages, seed)
    return [without_authors(passages, order[number::FOLDS]) for number in range(FOLDS)]


def without_authors(passages: Sequence[Passage], authors: Sequence[str]) -> Split:
    """The passages that stay, and those by `authors`."""
    leaving = set(authors)
    return [p for p in passages if p.author not in leaving], [p for p in passages if p.author in leaving]
