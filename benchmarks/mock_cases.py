"""Mock cases made from a suite's `reference` file, so that no setting is chosen on its problems."""

from pathlib import Path

import numpy as np

from verification.commands import lines
from verification.text.passages import Document

MockCase = tuple[list[str], str, bool]


def references(data: Path) -> dict[str, list[Document]]:
    """Each suite's population, where its texts are long enough to be answered one at a time."""
    found = {}
    for path in sorted(data.glob("verify/*/reference.jsonl.gz")):
        documents = lines.documents(path)
        if np.median([len(document.text) for document in documents]) >= 200:
            found[path.parent.name] = documents
    return found


def draw(documents: list[Document], count: int, known: tuple[int, int], seed: int = 0) -> list[MockCase]:
    """Half same-author and half not, with between `known[0]` and `known[1]` known texts."""
    random = np.random.default_rng(seed)
    authors: dict[str, list[Document]] = {}
    for document in documents:
        authors.setdefault(document.author, []).append(document)
    cases = []
    for number in range(count):
        same = number % 2 == 0
        first, second = (authors[name] for name in random.choice(list(authors), 2, replace=False))
        pool = first if same else second
        questioned = pool[random.integers(len(pool))]
        work = questioned.work if same else first[random.integers(len(first))].work
        others = [each.text for each in first if each is not questioned and (work is None or each.work != work)]
        size = round(np.exp(random.uniform(np.log(known[0] - 0.4), np.log(known[1] + 0.4))))
        texts = [others[i] for i in random.permutation(len(others))[:size]]
        # People also paste several texts as one.
        cases.append((["\n\n".join(texts)] if random.random() < 0.2 else texts, questioned.text, same))
    return cases
