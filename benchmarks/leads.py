"""Takeovers in spliced and unspliced streams of real authors, and the linking of their texts.

python -m benchmarks.leads DATA_FOLDER [--validation]

The streams are by authors who are not in the population. With --validation, on which the settings were chosen, both
come from a `reference` file.
"""

import gzip
import json
import sys
import time
from collections import defaultdict
from datetime import date, timedelta
from itertools import combinations
from pathlib import Path

import numpy as np

from benchmarks.tables import header, row
from verification.commands import problems
from verification.evidence.answer import Candidate
from verification.evidence.fitting import prepare
from verification.evidence.leads import Timeline
from verification.evidence.linking import link
from verification.evidence.timeline import Watch
from verification.evidence.verifier import Verifier
from verification.text.passages import Document
from verification.text.text import Text

_CORPORA = {"blogs": "blogs100", "reviews": "imdb62", "tweets": "tweets13", "urdu-verse": "urdu12"}
_STREAMS, _BEFORE, _AFTER, _LONG = 150, 1500, 500, 12_000
Writers = dict[str, list[str]]


def in_order(path: Path) -> Writers:
    """The files have no dates, but their ids keep the order of the sources."""
    with gzip.open(path, "rt") as lines:
        rows = sorted(map(json.loads, lines), key=lambda each: (len(each["id"]), each["id"]))
    writers = defaultdict(list)
    for each in rows:
        writers[each["author"]].append(each["text"])
    return dict(sorted(writers.items()))


def known_sets(path: Path) -> Writers:
    """Each is taken for one writer, though a few share theirs."""
    sets = dict.fromkeys(tuple(each.known) for each in problems.read(path))
    return {str(number): list(texts) for number, texts in enumerate(sets)}


def taken(messages: list[str], words: int, exactly: bool = False) -> list[str]:
    """The first that hold so many words, or none."""
    for number, message in enumerate(messages):
        text = Text(message)
        if len(text.words) >= words:
            last = np.flatnonzero(text.tokens.is_word)[words - 1] + 1 if exactly else len(text)
            return [*messages[:number], text.cut(0, int(last)).string]
        words -= len(text.words)
    return []


def streams(writers: Writers, count: int, before: int, foreign: int, own: int) -> list[tuple[list[str], int]]:
    """An owner's words, then another's, then the owner's again, with how many messages come first."""
    random, names, found = np.random.default_rng([before, foreign, own]), list(writers), []
    for _ in range(20 * count):
        owner, other = (writers[each] for each in random.choice(names, 2, replace=False))
        owner, other = owner[random.integers(len(owner)) :], other[random.integers(len(other)) :]
        first = taken(owner, before)
        middle, last = (
            taken(other, foreign, True) if foreign else [],
            taken(owner[len(first) :], own, True) if own else [],
        )
        if first and bool(middle) == bool(foreign) and bool(last) == bool(own):
            found.append((first + middle + last, len(first)))
        if len(found) == count:
            break
    return found


def takeovers(name: str, watch: Watch, writers: Writers) -> None:
    def follow(*shape: int) -> list[tuple[Timeline, int]]:
        return [
            (watch.follow((str(date(2000, 1, 1) + timedelta(day)), text) for day, text in enumerate(messages)), first)
            for messages, first in streams(writers, *shape)
        ]

    def alarms(followed: list[tuple[Timeline, int]]) -> str:
        return f"{np.mean([each.alarm for each, _ in followed]):.0%} of {len(followed)}" if followed else ""

    plain, spliced = follow(_STREAMS, _BEFORE, 0, _AFTER), follow(_STREAMS, _BEFORE, _AFTER, 0)
    rates = [
        np.array([1 if each.false_alarms is None else each.false_alarms for each, _ in side])
        for side in (plain, spliced)
    ]
    at_five = np.mean(rates[1] < np.percentile(rates[0], 5, method="higher"))
    placed = np.mean(
        [bool(each.change and abs(each.change.message - 1 - first) <= 1) for each, first in spliced if each.alarm]
    )
    returning, long = follow(_STREAMS // 3, _BEFORE, _AFTER, 1000), follow(_STREAMS // 5, _LONG, 0, _AFTER)
    row(
        name,
        str(len(writers)),
        alarms(plain),
        alarms(spliced),
        f"{at_five:.0%}",
        f"{placed:.0%}",
        alarms(returning),
        alarms(long),
    )


def linkings(name: str, verifier: Verifier, writers: Writers) -> None:
    """Up to four texts of 500 words by each of up to twelve writers."""
    texts = [
        (author, "\n".join(own))
        for author, messages in list(writers.items())[:12]
        for part in range(4)
        if (own := taken(messages[part * len(messages) // 4 :][: len(messages) // 4], _AFTER, True))
    ]
    began = time.perf_counter()
    links = link([Candidate((text,)) for _, text in texts], verifier)
    seconds = time.perf_counter() - began
    same = {pair for pair in combinations(range(len(texts)), 2) if texts[pair[0]][0] == texts[pair[1]][0]}
    grouped = {pair for group in links.groups for pair in combinations(sorted(group.members), 2)}
    row(name, str(len(texts)), f"{len(grouped & same)} of {len(same)}", str(len(grouped - same)), f"{seconds:.1f} s")


def main(data: Path, validation: bool) -> None:
    prepared = {}
    for name, others in _CORPORA.items():
        population = in_order(data / "verify" / name / "reference.jsonl.gz")
        writers = {each: population.pop(each) for each in list(population)[2::3]} if validation else {}
        known = in_order(data / "attribute" / others / "known.jsonl.gz")
        writers = writers or {author: own for author, own in known.items() if author not in population}
        documents = [Document(text, author) for author, own in population.items() for text in own]
        prepared[name] = prepare(documents, explained=False), documents, writers
    titles = "False alarms", "Found", "Found at 5% false alarms", "Placed within a message"
    header("Corpus", "Writers", *titles, "Found if the owner returns", f"False alarms in {_LONG:,} words")
    for name, (verifier, documents, writers) in prepared.items():
        takeovers(name, watch := Watch(verifier, documents), writers)
        # The blogs' attribution suite has few writers and few posts by each, so its streams overlap.
        if name == "blogs" and not validation:
            takeovers("blogs, problems' known texts", watch, known_sets(data / "verify/blogs/problems.jsonl.gz"))
    header("Corpus", "Texts", "Same-writer pairs grouped", "Other pairs grouped", "Time")
    for name, (verifier, _, writers) in prepared.items():
        linkings(name, verifier, writers)


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--validation" in sys.argv)
