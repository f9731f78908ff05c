"""Attribution that allows for a writer who is not on the list."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from verification.evidence.answer import Candidate, Question, posterior
from verification.evidence.answering import answer_all
from verification.evidence.verifier import Verifier
from verification.methods.model import Floats
from verification.monitor import SILENT, Monitor
from verification.text.passages import MOST_KNOWN, Document, spread

# Verifying only these keeps the work linear in the number of questioned texts.
_LEADERS = 3


@dataclass(frozen=True)
class Opening:
    probabilities: dict[str, float]
    none_of_these: float
    # False where the population did not fit, so that the probabilities rest on screening results.
    calibrated: bool
    false_lead: float | None


def weigh(
    known: Iterable[Document],
    questioned: Sequence[str],
    authors: Sequence[str],
    shares: Floats,
    verifier: Verifier,
    monitor: Monitor = SILENT,
) -> list[Opening]:
    """Only each text's leaders are verified. The others count as ruled out, which errs towards none of them."""
    texts = defaultdict(list)
    for document in known:
        texts[document.author].append(document.text)
    candidates = [
        Candidate(tuple(spread(sorted(texts[name]), MOST_KNOWN)), name, aliases=frozenset([name])) for name in authors
    ]
    leaders = np.argsort(-shares, axis=1, kind="stable")[:, :_LEADERS]
    questions = [
        Question(candidates[each], text) for text, own in zip(questioned, leaders, strict=True) for each in own
    ]
    answers, openings = answer_all(questions, verifier, monitor), []
    for own in shares:
        theirs = list(islice(answers, leaders.shape[1]))
        none_of_these = posterior(theirs, len(authors))[-1]
        openings.append(
            Opening(
                dict(zip(authors, (own * (1 - none_of_these)).tolist(), strict=True)),
                none_of_these,
                all(answer.kind == "calibrated" for answer in theirs),
                theirs[0].false_lead(len(authors)),
            )
        )
    return openings
