"""Fit the screening weights on mock cases, and judge them on each corpus left out in turn.

python -m benchmarks.fit_screening DATA_FOLDER
"""

import json
import sys
from dataclasses import asdict
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks import mock_cases
from verification.evidence import screening
from verification.evidence.scale import SCREENING_LIMIT
from verification.evidence.validation import Validation
from verification.methods.model import Floats
from verification.text.passages import Document, from_texts
from verification.text.text import Text


def measures(documents: list[Document]) -> tuple[Floats, Floats]:
    random = np.random.default_rng(0)
    rows, truths = [], []
    for known, questioned, same in mock_cases.draw(documents, 3000, known=(1, 12)):
        # People bring less text than these corpora hold.
        if random.random() < 0.25:
            questioned = questioned[: round(100 * (len(questioned) / 100) ** random.random())]
        if len(known) == 1 and random.random() < 0.3:
            known = [known[0][: round(100 * (len(known[0]) / 100) ** random.random())]]
        passages = from_texts([Text(text) for text in known])
        rows.append(screening.measure(passages, Text(questioned))[0])
        truths.append(same)
    return np.array(rows), np.array(truths)


def fit(corpora: list[tuple[Floats, Floats]], limits: Floats) -> tuple[Floats, float]:
    rows, truths = (np.concatenate(each) for each in zip(*corpora, strict=True))
    fitted = LogisticRegression(alpha=1 / 0.03, solver="newton-cholesky").fit(screening.design(rows, limits), truths)
    return fitted.coef_[0] / np.log(10), float(fitted.intercept_[0] / np.log(10))


def main(data: Path) -> None:
    corpora = {name: measures(documents) for name, documents in mock_cases.references(data).items()}
    limits = np.percentile(np.vstack([rows for rows, _ in corpora.values()]), [0.2, 99.8], axis=0)
    bounds = -SCREENING_LIMIT, SCREENING_LIMIT
    same, different = [], []
    for name, (rows, truths) in corpora.items():
        weights, offset = fit([corpus for other, corpus in corpora.items() if other != name], limits)
        scores = screening.design(rows, limits) @ weights + offset
        same.append(scores[truths == 1])
        different.append(scores[truths == 0])
        figures = Validation.of(name, same[-1], different[-1], *bounds)
        print(f"{name:15} left out: EER {figures.eer:.3f}, Cllr {figures.cllr:.3f}")
    weights, offset = fit(list(corpora.values()), limits)
    source = f"trials on {len(corpora)} public corpora of other kinds of writing, at mixed lengths"
    validation = Validation.of(source, np.concatenate(same), np.concatenate(different), *bounds)
    fitted = {
        "range": limits.round(4).tolist(),
        "weights": weights.round(5).tolist(),
        "offset": round(offset, 5),
        "validation": asdict(validation),
    }
    screening.FITTED.write_text(json.dumps(fitted) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
