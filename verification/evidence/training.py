"""A run: train once, calibrate on what was held out, and score the test texts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from verification.errors import InputError
from verification.evaluation import metrics, splits
from verification.evaluation.choices import CROSS_VALIDATIONS
from verification.evidence import assembly, attribution, trials
from verification.evidence.panel import Fold, Standard
from verification.evidence.requirements import FEWEST_AUTHORS, FEWEST_TO_TRAIN, check_training
from verification.evidence.verifier import Verifier
from verification.methods import catalog
from verification.methods.gauge import unit
from verification.methods.kind import Recipe
from verification.methods.learner import Learner, listed
from verification.methods.model import Floats, labelled
from verification.monitor import SILENT, Aside, Monitor, Recorder
from verification.text.passages import Document, Passage, by_author

_TEST_SHARE = 0.15
_SPLITS = 5
# Of a fit's reports, those that belong in its evaluation.
_FINDINGS = ("device", "best", "batch_size", "histogram", "sweep", "unseen")


@dataclass(frozen=True)
class Division:
    """The same passages, choice and seed give every kind the same one."""

    passages: list[Passage]
    learning: list[Passage]
    test: list[Passage]
    # Authors held out altogether.
    strangers: list[Passage]

    @classmethod
    def of(cls, passages: list[Passage], hold_out_authors: bool, seed: int) -> Division:
        order = splits.shuffled_authors(passages, seed)
        check_training(len(order), hold_out_authors)
        if hold_out_authors:
            assembly.check_repeats(passages)
        held_out = order[: max(FEWEST_AUTHORS, len(order) // 3)] if hold_out_authors else []
        kept, strangers = splits.without_authors(passages, held_out)
        learning, test = splits.hold_out(kept, _TEST_SHARE, seed)
        if len(by_author(test)) < FEWEST_TO_TRAIN:
            raise InputError("There is too little text to keep any for testing. Add documents for each author.")
        return cls(passages, learning, test, strangers)

    def standards(self, fold: Fold, seed: int, monitor: Monitor) -> tuple[Standard | None, Standard]:
        """For a candidate that the model never saw, and for one that it did."""
        familiar = trials.draw(self.learning, self.test, seed, impostors=self.strangers)
        seen = assembly.standard([(fold, familiar)], monitor, strangers=bool(self.strangers))
        if not self.strangers:
            return None, seen
        return assembly.standard([(fold, trials.draw(self.strangers, self.strangers, seed))], monitor), seen


@dataclass(frozen=True)
class Trained:
    """A verifier, and as plain data how it did on texts that played no part in training."""

    verifier: Verifier
    evaluation: dict[str, Any]


def calibrated(division: Division, recipe: Recipe, genre: str | None, monitor: Monitor) -> Verifier:
    fold = assembly.fit_fold(recipe, division.learning, monitor)
    standards = division.standards(fold, recipe.seed, monitor)
    verifier = assembly.verifier_of(recipe, [fold], *standards, division.passages, genre)
    return assembly.guarded(verifier, division.passages, monitor) if division.strangers else verifier


def train(
    documents: Iterable[Document],
    recipe: Recipe,
    hold_out_authors: bool = False,
    genre: str | None = None,
    monitor: Monitor = SILENT,
    cross_validation: str | None = None,
) -> Trained:
    """Only with authors held out can the model's answers leave the screening range."""
    recipe.kind.check_trained()
    if cross_validation and cross_validation not in CROSS_VALIDATIONS:
        raise InputError(
            f"There is no cross-validation '{cross_validation}'. There are: {', '.join(CROSS_VALIDATIONS)}."
        )
    division, recorder = Division.of(assembly.read(documents), hold_out_authors, recipe.seed), Recorder(monitor)
    verifier = calibrated(division, recipe, genre, recorder)
    model = verifier.folds[0].model
    assert isinstance(model, Learner)
    if division.strangers:
        model.try_on(division.strangers, recorder)
    vectors = model.vectors([each.text for each in division.test])
    evaluation = _tested(division, model.logits(vectors), verifier.unseen or verifier.seen)
    evaluation["test"]["places"] = _flattened(vectors[:, -model.width :])
    evaluation |= {name: recorder.reports[name] for name in _FINDINGS if name in recorder.reports}
    if cross_validation:
        evaluation["cross_validation"] = _cross_validate(division.passages, recipe, cross_validation, monitor)
    plan = assembly.plan_folds(division.passages, recipe.seed) if hold_out_authors else []
    return Trained(assembly.explained(verifier, division.passages, plan, monitor), evaluation)


def yardstick(documents: Iterable[Document], hold_out_authors: bool, seed: int, monitor: Monitor) -> dict[str, Any]:
    """The default kind's evaluation, from the same training texts and on the same test texts and trials."""
    division, recipe = Division.of(assembly.read(documents), hold_out_authors, seed), catalog.kind().recipe(seed=seed)
    logits = attribution.logits(division.learning, [each.text for each in division.test], recipe, monitor)
    unseen, seen = division.standards(assembly.fit_fold(recipe, division.learning, monitor), seed, monitor)
    return _tested(division, logits, unseen or seen)


def _tested(division: Division, logits: Floats, standard: Standard | None) -> dict[str, Any]:
    assert standard
    authors, named = list(by_author(division.learning)), logits.argmax(1)
    test = listed(division.test, authors) | {"named": named.tolist()}
    own, validation = (
        metrics.by_author(np.array(test["actual"]), named, len(authors)),
        standard.calibration.validation(standard.limits),
    )
    return {
        "accuracy": float(np.mean(named == test["actual"])),
        "f1": float(own["f1"][own["passages"] > 0].mean()),
        "passages": len(named),
        "eer": validation.eer,
        "cllr": validation.cllr,
        "by_author": [
            {"author": author} | {name: float(column[number]) for name, column in own.items()}
            for number, author in enumerate(authors)
        ],
        "test": test,
    }


def _flattened(styles: Floats) -> list[list[float]]:
    """Along the two directions in which they differ most."""
    centred = unit(styles - styles.mean(0))
    axes = np.linalg.eigh(centred.T @ centred)[1][:, :-3:-1]
    return np.pad(centred @ axes, ((0, 0), (0, 2 - axes.shape[1]))).astype(float).round(3).tolist()


def _cross_validate(passages: Sequence[Passage], recipe: Recipe, scheme: str, monitor: Monitor) -> dict[str, Any]:
    if scheme == "5-fold":
        divided = splits.folds(passages, _SPLITS, recipe.seed)
    else:
        divided = [splits.hold_out(passages, 0.5, recipe.seed + 1 + number) for number in range(_SPLITS)]
    accuracies = []
    for number, (learning, test) in enumerate(divided, 1):
        if test:
            texts, actual = labelled(test, by_author(learning))
            logits = attribution.logits(learning, texts, recipe, Aside(monitor, f"Cross-validating, split {number}"))
            accuracies.append(float(np.mean(logits.argmax(1) == actual)))
    return {"scheme": scheme, "accuracies": accuracies, "mean": float(np.mean(accuracies))}
