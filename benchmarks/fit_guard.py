"""Fit the guard's weights on mock cases under right and wrong populations, and judge them on each corpus left out.

python -m benchmarks.fit_guard DATA_FOLDER
"""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from benchmarks import mock_cases
from verification.evaluation import splits
from verification.evidence import guard
from verification.evidence.requirements import FEWEST_AUTHORS
from verification.methods.model import Floats
from verification.text import language
from verification.text.passages import LONGEST, Document, from_documents, from_texts
from verification.text.text import Text

# The odds that both sides, or a given one, are of another kind, before the texts are seen.
_BOTH, _ONE = 0.5, 0.05
_PENALTY = 0.003


@dataclass
class Pairing:
    population: str
    other: str
    misfit: str | None
    signs: Floats


def cases(documents: list[Document], count: int) -> list[guard.Case]:
    random, found = np.random.default_rng(0), list[guard.Case]()
    for known, questioned, _ in mock_cases.draw(documents, count, known=(1, 12)):
        length = round(30 * (LONGEST / 30) ** random.random()) if random.random() < 0.4 else LONGEST
        if passages := from_texts([Text(text) for text in known]):
            found.append((passages, [Text(questioned).cut(0, length)]))
    return found


def pairings(data: Path) -> list[Pairing]:
    corpora, found = mock_cases.corpora(data), []
    drawn = {name: cases(documents, 150) for name, documents in corpora.items()}
    spoken = {name: language.detect(documents[0].text).code for name, documents in corpora.items()}
    for name, documents in corpora.items():
        population, tried = mock_cases.split(documents)
        if len({each.author for each in population}) < FEWEST_AUTHORS:
            continue
        own = cases(tried, 450)
        tests: dict[tuple[str, str | None], list[guard.Case]] = {(name, None): own}
        for other, theirs in drawn.items():
            if other != name and spoken[other] == spoken[name] and "code" not in name + other:
                tests[other, "both"] = theirs
                tests[other, "known"] = [(one[0], two[1]) for one, two in zip(theirs[:50], own, strict=False)]
                tests[other, "questioned"] = [(one[0], two[1]) for one, two in zip(own, theirs[:50], strict=False)]
        for some in (population, mock_cases.first_authors(population, FEWEST_AUTHORS)):
            fitted = guard.Guard.fit(splits.by_authors(from_documents(some), 0))
            for (other, misfit), each in tests.items():
                signs = [row for row in fitted.signs(each, fitted.profiles[0]) if row is not None]
                found.append(Pairing(name, other, misfit, np.array(signs)))
    return found


def regression(against: Floats, examples: Floats, odds: float, least: float | None) -> list[float]:
    def cost(weights: Floats) -> float:
        false, true = (signs @ weights[:-1] + weights[-1] for signs in (against, examples))
        errors = np.logaddexp(0, false).mean() + np.logaddexp(0, -true).mean()
        return errors / 2 + _PENALTY * weights[:-1] @ weights[:-1]

    bounds = [(least, None)] * against.shape[1] + [(None, None)]
    *weights, offset = minimize(cost, np.zeros(len(bounds)), method="L-BFGS-B", bounds=bounds).x
    return [*weights, offset + np.log(odds)]


def fit(some: list[Pairing]) -> Floats:
    """The log odds of each misfit against a fit, then of one side against both."""
    fitting, both, known, questioned = (
        np.vstack([each.signs for each in some if each.misfit == misfit]) for misfit in (None, *guard.MISFITS)
    )
    # No sign may lower the doubt, which keeps the weights from learning these corpora.
    rows = [regression(fitting, both, _BOTH, 0), *(regression(fitting, each, _ONE, 0) for each in (known, questioned))]
    return np.array([*rows, regression(both, np.vstack([known, questioned]), 2 * _ONE / _BOTH, None)])


def report(every: list[Pairing]) -> None:
    print("Share taken to fit where it does, then where these texts are of another kind:", *guard.MISFITS)
    for name in dict.fromkeys(each.population for each in every):
        weights, shares = fit([each for each in every if name not in (each.population, each.other)]), []
        for misfit in (None, *guard.MISFITS):
            own = [row for each in every if (each.population, each.misfit) == (name, misfit) for row in each.signs]
            if doubts := [guard.doubt(row, weights)[0] for row in own]:
                shares.append(f"{np.mean(np.array(doubts) <= 0.5):6.2f}")
        print(f"{name:14} left out", *shares)


def main(data: Path) -> None:
    every = pairings(data)
    report(every)
    guard.FITTED.write_text(json.dumps(fit(every).round(3).tolist()) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
