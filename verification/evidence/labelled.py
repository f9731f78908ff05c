"""Labelled problems in place of a population: their texts are the population, and their labels the trials."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from verification.errors import InputError
from verification.evidence.answer import Candidate, Question
from verification.evidence.checks import Checked, Checker, Declined
from verification.evidence.requirements import FEWEST_LABELLED
from verification.evidence.trials import Trials, shortened
from verification.methods.model import Pairs
from verification.text.passages import LONGEST, MOST_KNOWN, Passage, from_texts, split, spread
from verification.text.text import Text

_GROUPS = 4
_MOST_PROBLEMS = 1500
_TRIALS, _MOST_CUTS = 6000, 24


@dataclass(frozen=True)
class Problem:
    known: tuple[str, ...]
    questioned: str
    same: bool


@dataclass(frozen=True)
class _Placed:
    texts: Checked
    same: bool
    # The known and the questioned author.
    authors: tuple[str, str]


def arrange(
    problems: Iterable[Problem], population: Sequence[Passage], seed: int
) -> tuple[list[Passage], list[tuple[list[Passage], Trials]]]:
    """All the passages, and for each fold those to fit on and trials that share no author with them.

    A different-author problem has two authors to hold out. So the authors are put in four groups,
    and each fold holds out two of them.
    """
    placed = _place(problems)
    random = np.random.default_rng(seed)
    known_authors = random.permutation(list(dict.fromkeys(each.authors[0] for each in placed)))
    groups = {str(author): number % _GROUPS for number, author in enumerate(known_authors)}
    texts: dict[Text, str] = {}
    for each in placed:
        groups.setdefault(each.authors[1], groups[each.authors[0]])
        texts |= dict.fromkeys(each.texts.known, each.authors[0]) | {each.texts.questioned: each.authors[1]}
    passages = [
        Passage(part, author, f"{author}/{number}")
        for number, (text, author) in enumerate(texts.items())
        for part in split(text, LONGEST)
    ]

    tried: dict[tuple[int, ...], list[_Placed]] = {pair: [] for pair in combinations(range(_GROUPS), 2)}
    for each in placed:
        holding = [own for pair, own in tried.items() if {groups[author] for author in each.authors} <= set(pair)]
        min(holding, key=lambda own: sum(other.same == each.same for other in own)).append(each)
    cuts = int(np.clip(_TRIALS // len(placed), 2, _MOST_CUTS))
    folds = [
        ([*population, *(each for each in passages if groups[each.author] not in pair)], _trials(own, cuts, random))
        for pair, own in tried.items()
        if own
    ]
    return [*population, *passages], folds


def _place(problems: Iterable[Problem]) -> list[_Placed]:
    """The problems that would be answered, with an author for each text: those that labels link are one person."""
    checker, usable = Checker(), []
    for problem in spread(sorted(set(problems), key=lambda each: (each.questioned, each.known)), _MOST_PROBLEMS):
        with suppress(Declined):
            usable.append((problem, checker.check(Question(Candidate(problem.known), problem.questioned))))
    people = DisjointSet(text for problem, _ in usable for text in (*problem.known, problem.questioned))
    for problem, _ in usable:
        for text in (*problem.known, *[problem.questioned] * problem.same):
            people.merge(problem.known[0], text)
    names: dict[str, str] = {}

    def name(text: str) -> str:
        return names.setdefault(people[text], f"<writer {len(names)} of the labelled problems>")

    placed = [_Placed(texts, each.same, (name(each.known[0]), name(each.questioned))) for each, texts in usable]
    same = sum(each.same for each in placed)
    if min(same, len(placed) - same) < FEWEST_LABELLED:
        raise InputError(
            f"Calibration needs {FEWEST_LABELLED} usable problems of each label. "
            f"There are {same} with the same author, and {len(placed) - same} with different authors."
        )
    if (authors := len({each.authors[0] for each in placed if each.same})) < _GROUPS:
        raise InputError(f"Calibration needs same-author problems by {_GROUPS} authors, and these are by {authors}.")
    return placed


def _trials(problems: Sequence[_Placed], cuts: int, random: np.random.Generator) -> Trials:
    """Half of them at full length and half cut short, since the next text may be shorter than any of these."""
    pairs = []
    for each in problems:
        known = [passage.text for passage in spread(from_texts(each.texts.known), MOST_KNOWN)]
        parts = split(each.texts.questioned, LONGEST)
        for cut in range(cuts):
            some, part = known, parts[random.integers(len(parts))]
            if cut % 2:
                some = [known[i] for i in random.permutation(len(known))[: random.integers(len(known)) + 1]]
                some = [shortened(some[0], random)] if random.random() < 0.3 else some
                part = shortened(part, random) if random.random() < 0.7 else part
            pairs.append((some, part))
    same = np.array([each.same for each in problems])
    return Trials(
        pairs=Pairs.of(pairs),
        same=same.repeat(cuts),
        authors=np.array([each.authors for each in problems]).repeat(cuts, axis=0),
        independent_same=int(same.sum()),
        independent_different=int((~same).sum()),
        within_work=0.0,
    )
