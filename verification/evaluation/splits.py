from collections.abc import Sequence

import numpy as np

from verification.text.passages import Passage, by_author, by_work


def hold_out(passages: Sequence[Passage], share: float, seed: int) -> tuple[list[Passage], list[Passage]]:
    """The passages that stay, and about `share` of each author's. A work's passages stay on one side."""
    random = np.random.default_rng(seed)
    kept: list[Passage] = []
    held: list[Passage] = []
    for own in by_author(passages).values():
        works = by_work(own)
        holding = min(max(1, round(share * len(works))), len(works) - 1)
        for place, index in enumerate(random.permutation(len(works))):
            (held if place < holding else kept).extend(works[index])
    return kept, held


def shuffled_authors(passages: Sequence[Passage], seed: int) -> list[str]:
    """Those with a single passage come last, so that whoever is held out can give same-author trials."""
    groups = list(by_author(passages).items())
    shuffled = [groups[i] for i in np.random.default_rng(seed).permutation(len(groups))]
    return [author for author, own in sorted(shuffled, key=lambda group: len(group[1]) == 1)]


def without_authors(passages: Sequence[Passage], authors: Sequence[str]) -> tuple[list[Passage], list[Passage]]:
    """The passages that stay, and those by `authors`."""
    leaving = set(authors)
    return [p for p in passages if p.author not in leaving], [p for p in passages if p.author in leaving]
