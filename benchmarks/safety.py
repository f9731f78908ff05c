"""What each kind says when the user errs, when text is short, and when the writer is not on the list.

python -m benchmarks.safety DATA_FOLDER [KIND...]
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks import mock_cases
from benchmarks.tables import header, row
from verification.commands import lines
from verification.evaluation.metrics import Tally
from verification.evidence import attribution, open_set
from verification.evidence.answer import Candidate, Question
from verification.evidence.answering import answer_all
from verification.evidence.fitting import prepare
from verification.evidence.requirements import FEWEST_AUTHORS
from verification.evidence.verifier import Verifier
from verification.methods import catalog
from verification.text.passages import Document

_CASES = 400
Writers = list[list[str]]


def by_writer(documents: list[Document]) -> Writers:
    texts = defaultdict(list)
    for document in documents:
        texts[document.author].append(document.text)
    return list(texts.values())


def cut(texts: list[str], words: int | None) -> str:
    return " ".join("\n".join(texts).split(" ")[:words]) if words else texts[0]


def questions(
    writers: Writers, words: int | None = None, known_words: int | None = None, others: Writers | None = None
) -> list[Question]:
    """Same-author and different-author in turn, with five known texts. `others` write all the questioned texts."""
    random, found = np.random.default_rng(0), []
    for number in range(_CASES):
        first, second = (writers[each] for each in random.choice(len(writers), 2, replace=False))
        own = [first[each] for each in random.permutation(len(first))]
        theirs = others[number % len(others)] if others else second if number % 2 else own[5:]
        questioned = cut([theirs[each] for each in random.permutation(len(theirs))], words)
        found.append(Question(Candidate((cut(own[:5], known_words),) if known_words else tuple(own[:5])), questioned))
    return found


def on_one_subject(writers: Writers) -> list[Question]:
    """Each questioned text is the one, of all the other writers', whose words are most like the known texts'."""
    texts = [(number, text) for number, own in enumerate(writers) for text in own]
    tfidf = TfidfVectorizer(max_df=0.1, sublinear_tf=True)
    rows, found = tfidf.fit_transform([text for _, text in texts]), []
    for number, own in enumerate(writers):
        for known in (own[:1], own[1:4], own[4:9], own[9:]):
            likeness = (rows @ tfidf.transform(["\n".join(known)]).T).toarray()[:, 0]
            nearest = np.argmax(likeness * [writer != number for writer, _ in texts])
            found.append(Question(Candidate(tuple(known)), texts[nearest][1]))
    return found


def cell(asked: list[Question], verifier: Verifier, innocent_only: bool = False) -> str:
    log10_lrs = np.array([each.log10_lr for each in answer_all(asked, verifier, validate=False)])
    if innocent_only:
        return f"{np.mean(log10_lrs >= 2):.1%}"
    tally = Tally.of(log10_lrs[::2], log10_lrs[1::2])
    return f"{np.mean(log10_lrs[1::2] >= 2):.1%}, {tally.cllr:.2f} ({tally.min_cllr:.2f})"


def off_the_list(suite: Path, verifier: Verifier) -> None:
    known = lines.documents(suite / "known.jsonl.gz")
    header("Candidates", "Writer", "Texts", "Any candidate at 99%", "None of these above 50%")
    for count in (2, 10, 50):
        listed = mock_cases.first_authors(known, count)
        names, spare = {each.author for each in listed}, listed[::7]
        strangers = [each for each in known if each.author not in names][::2][:300]
        texts, rest = [each.text for each in spare + strangers], [each for each in listed if each not in spare]
        authors, shares, _ = attribution.attribute(rest, texts, verifier.recipe)
        openings = open_set.weigh(rest, texts, authors, shares, verifier)
        for title, own in (("Off the list", openings[len(spare) :]), ("On the list", openings[: len(spare)])):
            certain = np.mean([max(each.probabilities.values()) >= 0.99 for each in own])
            nobody = np.mean([each.none_of_these > 0.5 for each in own])
            row(str(count), title, str(len(own)), f"{certain:.1%}", f"{nobody:.0%}")


def main(data: Path, kinds: list[str]) -> None:
    references, suite = mock_cases.references(data), data / "attribute" / "blogs100"
    bloggers, reviewers = by_writer(lines.documents(suite / "known.jsonl.gz")), by_writer(references["reviews"])
    columns = {}
    for kind in kinds:
        populations = references["blogs"], mock_cases.first_authors(references["blogs"], FEWEST_AUTHORS)
        blogs, six = (prepare(each, catalog.kind(kind).recipe(), explained=False) for each in populations)
        columns[f"`{kind}`"] = {
            **{
                f"{words:,} questioned words": cell(questions(bloggers, words), blogs) for words in (40, 100, 300, 1000)
            },
            "One known text of 120 words": cell(questions(bloggers, known_words=120), blogs),
            "Six authors in the population": cell(questions(bloggers), six),
            "Reviews under a population of blogs": cell(questions(reviewers), blogs),
            "Known blogs, questioned reviews": cell(questions(bloggers, others=reviewers), blogs, innocent_only=True),
            "Another writer on the nearest subject": cell(on_one_subject(bloggers), blogs, innocent_only=True),
        }
        if kind == catalog.DEFAULT:
            off_the_list(suite, blogs)
    header("Case", *columns)
    for title in next(iter(columns.values())):
        row(title, *(column[title] for column in columns.values()))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or [catalog.DEFAULT])
