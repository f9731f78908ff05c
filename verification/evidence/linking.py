"""Which of many documents or accounts share a writer. Each pair is an ordinary question, with all its checks."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from verification.errors import InputError
from verification.evidence.answer import Candidate, Question
from verification.evidence.answering import answer_all
from verification.evidence.leads import MOST_LINKED, Group, Links
from verification.evidence.scale import SCREENING_LIMIT
from verification.evidence.verifier import Verifier
from verification.monitor import SILENT, Monitor
from verification.text.passages import LONGEST, from_texts, spread
from verification.text.text import Text

# In log10: the mean ratio between two groups that joins them. It is more than any screening gives.
_JOINED = SCREENING_LIMIT + 0.01
# The pairs grow as the square, so a long account is sampled once.
_MOST_PASSAGES, _MOST_TOKENS = 24, 4 * LONGEST


def link(writings: Sequence[Candidate], verifier: Verifier | None = None, monitor: Monitor = SILENT) -> Links:
    """Each of the `writings` is one document, or the texts of one account."""
    if not 2 <= len(writings) <= MOST_LINKED:
        raise InputError(f"Linking takes 2 to {MOST_LINKED} documents and accounts, and there are {len(writings)}.")
    texts = [_sampled(each.known) for each in writings]
    joined = ["\n\n".join(each) for each in texts]
    # The longer is the known side. Ties go by the text, so that the order of the list changes nothing.
    longest_first = sorted(range(len(texts)), key=lambda each: (-len(joined[each]), joined[each]))
    pairs = list(combinations(longest_first, 2))
    questions = [
        Question(
            Candidate(
                texts[one],
                "",
                writings[one].genres | writings[other].genres,
                writings[one].aliases | writings[other].aliases,
            ),
            joined[other],
            min(writings[other].genres, default=None),
        )
        for one, other in pairs
    ]
    log10_lrs = np.full((len(texts), len(texts)), np.nan)
    kinds, reasons, by_chance = Counter[str](), Counter[str](), 0.0
    for (one, other), answer in zip(pairs, answer_all(questions, verifier, monitor, validate=False), strict=True):
        kinds[answer.kind] += 1
        # Its first clause, since the rest has each pair's own figures.
        reasons[answer.reason.partition(":")[0].partition(" (")[0].rstrip(".") + "."] += bool(answer.reason)
        if answer.kind != "declined":
            log10_lrs[one, other] = log10_lrs[other, one] = answer.log10_lr
    if verifier and (standard := verifier.unseen or verifier.seen):
        innocent = standard.calibration.log10_lrs[~standard.calibration.same]
        by_chance = kinds["calibrated"] * (int(np.sum(innocent >= _JOINED)) + 1) / (len(innocent) + 1)

    filled = np.nan_to_num(log10_lrs)
    top = max(filled.max(), _JOINED) + 1
    tree = hierarchy.linkage(squareform(top - filled, checks=False), "average", optimal_ordering=True)
    order, labels = hierarchy.leaves_list(tree), hierarchy.fcluster(tree, top - _JOINED, "distance")
    groups = []
    for label in dict.fromkeys(labels[order]):
        if len(members := order[labels[order] == label]) > 1:
            within = squareform(filled[np.ix_(members, members)], checks=False)
            groups.append(Group(members=members.tolist(), mean=within.mean(), weakest=within.min()))
    return Links(
        log10_lrs=[[None if np.isnan(each) else each for each in row] for row in log10_lrs.tolist()],
        order=order.tolist(),
        groups=groups,
        kinds=kinds,
        reasons=dict((+reasons).most_common()),
        strong=int(np.sum(filled >= _JOINED)) // 2,
        by_chance=by_chance if kinds["calibrated"] else None,
    )


def _sampled(strings: Sequence[str]) -> tuple[str, ...]:
    texts = [Text(each) for each in sorted(strings)]
    if sum(map(len, texts)) <= _MOST_TOKENS and len(texts) <= _MOST_PASSAGES:
        return tuple(each.string for each in texts)
    passages = [each.text for each in from_texts(texts)]
    most = min(_MOST_PASSAGES, round(_MOST_TOKENS * len(passages) / max(1, sum(map(len, passages)))))
    return tuple(each.string for each in spread(passages, most))
