"""Which habits weigh most. Each is taken out of the texts, and the model that answered is asked again."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from verification.evidence.explanation import Habit, Place
from verification.evidence.panel import Pair, Scorer
from verification.text import habits
from verification.text.passages import Passage
from verification.text.text import Text

# How many are tried, and how many shown.
_TRIED_FOR, _TRIED_AGAINST, _SHOWN = 20, 16, 8
_LEAST_WEIGHT = 0.005
_PRIOR_WORDS = 1000

Found = dict[str, list[Place]]


def weigh(known: Sequence[Passage], parts: Sequence[Text], scorer: Scorer, census: habits.Census | None) -> list[Habit]:
    """Those for the same author, heaviest first, then those against, heaviest last."""
    texts = [each.text for each in known]
    in_known, in_questioned = _find(texts), _find(parts)
    names = sorted({*in_known, *in_questioned})
    counts = np.array([[len(found.get(name, ())) for name in names] for found in (in_known, in_questioned)])
    words = np.array([[max(1, sum(len(text.words) for text in side))] for side in (texts, parts)])
    rates, usual = counts / words, census.count(names) / census.words if census else None

    # A Poisson model picks the habits worth the asking. It decides no weight.
    marks = np.array(list(map(habits.is_mark, names)))
    if usual is None:
        # All that is known then is that longer words are rarer.
        by_length = np.where(marks, 1, 0.4 ** np.minimum(list(map(len, names)), 10))
        ordinary = np.minimum(counts.sum(0) / words.sum() / 2, by_length)
    else:
        ordinary = usual + 5e-6
    expected = (counts[0] + _PRIOR_WORDS * ordinary) / (words[0] + _PRIOR_WORDS)
    promise = counts[1] * np.log(expected / ordinary) - words[1] * (expected - ordinary)
    # A topic repeats its words, and a pair shared once is mostly chance.
    promise *= np.where(marks, 2, np.where(counts.sum(0) > 2, 1, 0.4) / np.sqrt(counts[1].clip(1)))
    supporting = (promise > 0) & counts.all(0) & (expected > ordinary)
    order = np.argsort(-promise, kind="stable")
    tried = [*order[supporting[order]][:_TRIED_FOR], *order[promise[order] < 0][::-1][:_TRIED_AGAINST]]

    batches: list[list[Pair]] = [[(known, part) for part in parts]]
    for number in tried:
        name = names[number]
        if supporting[number] or rates[1, number] > rates[0, number]:
            batches.append([(known, part) for part in _without(parts, name, in_questioned[name])])
        else:
            changed = _without(texts, name, in_known[name])
            others = [replace(passage, text=text) for passage, text in zip(known, changed, strict=True)]
            batches.append([(others, part) for part in parts])
    whole, *reduced = (float(scores.mean()) for scores in scorer(batches))

    weighed = [
        Habit(
            name=names[number],
            weight=round(whole - score, 4),
            known_rate=1000 * rates[0, number],
            questioned_rate=1000 * rates[1, number],
            population_rate=None if usual is None else 1000 * usual[number],
            in_known=in_known.get(names[number], []),
            in_questioned=in_questioned.get(names[number], []),
        )
        for number, score in zip(tried, reduced, strict=True)
        if (whole - score) * np.sign(promise[number]) >= _LEAST_WEIGHT
    ]
    distinct = _distinct(sorted(weighed, key=lambda habit: -abs(habit.weight)))
    against = [habit for habit in distinct if habit.weight < 0][:_SHOWN]
    return [habit for habit in distinct if habit.weight > 0][:_SHOWN] + against[::-1]


def _find(texts: Sequence[Text]) -> Found:
    found: Found = defaultdict(list)
    for number, text in enumerate(texts):
        for name, spans in habits.find(text.string).items():
            found[name] += [(number, *span) for span in spans]
    return found


def _without(texts: Sequence[Text], name: str, places: Sequence[Place]) -> list[Text]:
    spans = defaultdict(list)
    for number, start, stop in places:
        spans[number].append((start, stop))
    return [
        Text(habits.without(text.string, name, spans[number])) or text if number in spans else text
        for number, text in enumerate(texts)
    ]


def _distinct(heaviest_first: Sequence[Habit]) -> list[Habit]:
    """Without those that mostly stand inside or around a heavier one, as “course” does in “of course”."""
    kept, taken = [], set[tuple[int, int, int]]()
    for habit in heaviest_first:
        places = [
            {(side, number, at) for at in range(start, stop)}
            for side, own in enumerate((habit.in_known, habit.in_questioned))
            for number, start, stop in own
        ]
        if 2 * sum(not taken.isdisjoint(each) for each in places) < len(places):
            kept.append(habit)
            taken.update(*places)
    return kept
