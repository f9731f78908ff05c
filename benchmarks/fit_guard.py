"""Fit the guard's weights on mock cases under right and wrong populations, and judge them on each one left out.

python -m benchmarks.fit_guard DATA_FOLDER
"""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from benchmarks import mock_cases
from verification.evaluation import metrics
from verification.evidence import guard, screening
from verification.evidence.fitting import prepare
from verification.evidence.panel import Panel
from verification.evidence.verifier import Verifier
from verification.methods.model import Floats
from verification.text import language
from verification.text.passages import Document, from_texts
from verification.text.text import Text


@dataclass
class Pairing:
    population: str
    cases: str
    signs: Floats
    # For each case: the truth, the unbounded log10 LR, and the screening result.
    results: Floats


def try_on(verifier: Verifier, documents: list[Document], count: int) -> tuple[Floats, Floats]:
    assert verifier.unseen
    drawn = mock_cases.draw(documents, count, known=(1, 10))
    cases = [(tuple(map(Text, known)), Text(questioned)) for known, questioned, _ in drawn]
    judgements = Panel(tuple(verifier.folds), verifier.unseen).judge(cases, verifier.novelty)
    results = [
        (same, judgement.log10_lr, screening.log10_lr(from_texts(known), questioned))
        for (known, questioned), (_, _, same), judgement in zip(cases, drawn, judgements, strict=True)
        if judgement.signs
    ]
    return np.array([each.signs for each in judgements if each.signs]), np.array(results)


def pairings(data: Path) -> list[Pairing]:
    references, found = mock_cases.references(data), []
    for name, documents in references.items():
        tried = set(sorted({document.author for document in documents})[2::3])
        verifier = prepare(document for document in documents if document.author not in tried)
        found.append(Pairing(name, name, *try_on(verifier, [each for each in documents if each.author in tried], 900)))
        for other, theirs in references.items():
            if other != name and language.detect(theirs[0].text).admits(verifier.language):
                found.append(Pairing(name, other, *try_on(verifier, theirs, 500)))
    return found


def fit(some: list[Pairing]) -> Floats:
    wrong = np.concatenate([np.full(len(each.signs), each.population != each.cases) for each in some])
    fitted = LogisticRegression(C=0.05, class_weight="balanced", solver="newton-cholesky")
    fitted.fit(np.vstack([each.signs for each in some]), wrong)
    return np.append(fitted.coef_[0], fitted.intercept_)


def main(data: Path) -> None:
    every = pairings(data)
    for each in every:
        weights = fit([other for other in every if other.population != each.population])
        doubts = expit(each.signs @ weights[:-1] + weights[-1])
        # With no help from the bounds, which a larger population would widen.
        stated = np.array([guard.blend(row[1], row[2], doubt) for row, doubt in zip(each.results, doubts, strict=True)])
        stated = np.where(doubts > 0.5, stated.clip(-1, 1), stated)
        same, different = (stated[each.results[:, 0] == truth] for truth in (1, 0))
        print(
            f"{each.cases:14} under {each.population:14} Cllr {metrics.cllr(same, different):.2f}  "
            f"innocent at 100: {np.mean(different >= 2):.3f}  taken to fit: {np.mean(doubts <= 0.5):.2f}"
        )
    guard.FITTED.write_text(json.dumps(fit(every).round(3).tolist()) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
