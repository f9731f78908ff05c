"""Documents cut and joined into passages of a size that models are fitted and validated on."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from verification.text.text import Text

# In tokens.
SHORTEST = 40
LONGEST = 1000
# In passages. Trials go no further, and more adds little to an answer.
MOST_KNOWN = 24


@dataclass(frozen=True)
class Document:
    """One writer's text. Documents that are parts of one book or thread name it as their `work`."""

    text: str
    author: str
    work: str | None = None


@dataclass(frozen=True, eq=False)
class Passage:
    text: Text
    author: str
    work: str


def divide(text: Text, parts: int) -> list[Text]:
    edges = np.linspace(0, len(text), parts + 1).astype(int).tolist()
    return [text.cut(start, stop) for start, stop in pairwise(edges)]


def split(text: Text, longest: int) -> list[Text]:
    return divide(text, math.ceil(len(text) / longest))


def _cut(texts: Iterable[tuple[Text, str]], author: str, longest: int, shortest: int = SHORTEST) -> list[Passage]:
    """One author's (text, work) pairs as passages. A repeated text counts once, and short ones are joined."""
    passages, waiting, seen = [], [], set()
    for text, work in texts:
        if text.string in seen:
            continue
        seen.add(text.string)
        if len(text) >= shortest:
            passages += [Passage(part, author, work) for part in split(text, longest)]
        elif len(text):
            waiting.append(Passage(text, author, work))
            if sum(len(each.text) for each in waiting) >= shortest:
                passages.append(_join(waiting))
                waiting = []
    if waiting:
        passages.append(_join([passages.pop(), *waiting] if passages else waiting))
    return passages


def _join(passages: Sequence[Passage]) -> Passage:
    return Passage(Text("\n".join(each.text.string for each in passages)), passages[0].author, passages[0].work)


def from_texts(texts: Sequence[Text], longest: int = LONGEST) -> list[Passage]:
    """One writer's texts, each a work of its own."""
    return _cut([(text, str(number)) for number, text in enumerate(texts)], "", longest)


def from_documents(documents: Iterable[Document], shortest: int = SHORTEST) -> list[Passage]:
    """Passages by author. Where there is enough text an author gets three: to train, validate and test on."""
    texts = defaultdict(list)
    # In the order of the texts themselves, so that neither the order of the files nor a name changes an answer.
    ordered = sorted(((Text(document.text), document) for document in documents), key=lambda pair: pair[0].string)
    for number, (text, document) in enumerate(ordered):
        work = f"#{number}" if document.work is None else f"{document.author}/{document.work}"
        texts[document.author].append((text, work))
    passages = []
    for author, own in texts.items():
        found = _cut(own, author, LONGEST, shortest)
        if len(found) < 3:
            found = _cut(own, author, max(2 * SHORTEST, sum(len(text) for text, _ in own) // 3), shortest)
        passages += found
    return passages


def by_author(passages: Iterable[Passage]) -> dict[str, list[Passage]]:
    groups = defaultdict(list)
    for passage in passages:
        groups[passage.author].append(passage)
    return dict(groups)


def by_work(passages: Sequence[Passage]) -> list[list[Passage]]:
    """The units that stay on one side of a split: an author's works or, if there is only one, its passages."""
    works = defaultdict(list)
    for passage in passages:
        works[passage.work].append(passage)
    return list(works.values()) if len(works) > 1 else [[passage] for passage in passages]


def spread[T](items: Sequence[T], most: int) -> list[T]:
    """At most `most` items, evenly spaced."""
    return [items[i] for i in np.linspace(0, len(items) - 1, min(most, len(items))).round().astype(int)]
