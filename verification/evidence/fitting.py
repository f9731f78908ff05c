"""From documents to a verifier: split by author, fit, run trials, calibrate."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from verification.errors import InputError
from verification.evaluation import splits
from verification.evaluation.metrics import confusion
from verification.evidence import guard, trials
from verification.evidence.calibration import Calibration
from verification.evidence.panel import Fold, Panel, Standard
from verification.evidence.requirements import (
    FEWEST_AUTHORS,
    FEWEST_TO_HOLD_OUT,
    FEWEST_TO_TRAIN,
    check_population,
    check_training,
)
from verification.evidence.verifier import Verifier
from verification.methods import catalog
from verification.methods.kind import Recipe
from verification.methods.model import Classifier
from verification.monitor import SILENT, Monitor
from verification.text import language
from verification.text.overlap import Fingerprints
from verification.text.passages import Document, Passage, by_author, from_documents, spread

_FOLDS = 3
_TEST_SHARE = 0.15
_GUARD_SETS = 100


def prepare(
    population: Iterable[Document], recipe: Recipe | None = None, genre: str | None = None, monitor: Monitor = SILENT
) -> Verifier:
    """Fit a model to a population, and validate it there."""
    recipe = recipe or catalog.kind().recipe()
    monitor.progress("Reading the population", 0, 1)
    passages = from_documents(population)
    authors = by_author(passages)
    check_population(len(authors))
    if recipe.kind.trained:
        return _train(passages, recipe, len(authors) >= FEWEST_TO_HOLD_OUT, genre, monitor).verifier
    _check_repeats(passages)
    # By author, not by text: one author on both sides flatters the error rate.
    order = splits.shuffled_authors(passages, recipe.seed)
    folds = []
    for number in range(_FOLDS):
        monitor.progress("Fitting to the population", number, _FOLDS)
        kept, held = splits.without_authors(passages, order[number::_FOLDS])
        folds.append((_fit(recipe, kept, monitor), trials.draw(held, held, recipe.seed + number)))
    unseen = _standard(folds, monitor)
    return _verifier(recipe, [fold for fold, _ in folds], unseen, None, passages, genre)


@dataclass(frozen=True)
class Trained:
    """A verifier, and its confusion matrix on test texts that played no part in training."""

    verifier: Verifier
    authors: list[str]
    counts: list[list[int]]


def train(
    documents: Iterable[Document],
    recipe: Recipe,
    hold_out_authors: bool = False,
    genre: str | None = None,
    monitor: Monitor = SILENT,
) -> Trained:
    """Train once. Only with authors held out can the model's answers leave the screening range."""
    return _train(from_documents(documents), recipe, hold_out_authors, genre, monitor)


def _train(passages: list[Passage], recipe: Recipe, hold: bool, genre: str | None, monitor: Monitor) -> Trained:
    authors = by_author(passages)
    check_training(len(authors), hold)
    order = splits.shuffled_authors(passages, recipe.seed)
    if hold:
        _check_repeats(passages)
    held_out = order[: max(FEWEST_AUTHORS, len(order) // 3)] if hold else []
    kept, strangers = splits.without_authors(passages, held_out)
    learning, test = splits.hold_out(kept, _TEST_SHARE, recipe.seed)
    if len(by_author(test)) < FEWEST_TO_TRAIN:
        raise InputError("There is too little text to keep any for testing. Add documents for each author.")
    fold = _fit(recipe, learning, monitor)

    familiar = trials.draw(learning, test, recipe.seed, impostors=strangers)
    seen = _standard([(fold, familiar)], monitor, strangers=hold)
    unseen = _standard([(fold, trials.draw(strangers, strangers, recipe.seed))], monitor) if hold else None

    assert isinstance(fold.model, Classifier)
    names = fold.model.authors
    predicted = fold.model.shares([passage.text for passage in test]).argmax(1)
    counts = confusion(np.array([names.index(passage.author) for passage in test]), predicted, len(names))
    return Trained(_verifier(recipe, [fold], unseen, seen, passages, genre), names, counts)


def _check_repeats(passages: list[Passage]) -> None:
    if sum(len(own) > 1 for own in by_author(passages).values()) < FEWEST_AUTHORS:
        raise InputError(f"There is too little text: {FEWEST_AUTHORS} authors need 100 words each, or more.")


def _fit(recipe: Recipe, passages: list[Passage], monitor: Monitor) -> Fold:
    model = recipe.build()
    model.fit(passages, monitor)
    return Fold(model, frozenset(passage.author for passage in passages))


def _standard(folds: Sequence[tuple[Fold, trials.Trials]], monitor: Monitor, strangers: bool = True) -> Standard:
    scored = []
    for number, (fold, drawn) in enumerate(folds):
        monitor.progress("Running validation trials", number, len(folds))
        scored.append((drawn, fold.model.scores(drawn.pairs)))
    standard = Standard(Calibration.fit(scored), strangers)
    matches = []
    for fold, drawn in folds:
        if tests := [pairs for known in drawn.known_sets[:_GUARD_SETS] if (pairs := guard.self_pairs(known))]:
            matches += [np.median(scores) for scores in Panel((fold,), standard).log10_lrs(tests)]
    return replace(standard, match_scale=guard.match_scale(np.array(matches))) if matches else standard


def _verifier(
    recipe: Recipe,
    folds: list[Fold],
    unseen: Standard | None,
    seen: Standard | None,
    passages: list[Passage],
    genre: str | None,
) -> Verifier:
    authors, owners = np.unique([passage.author for passage in passages], return_inverse=True)
    fingerprints = Fingerprints.of([passage.text for passage in passages], owners.tolist())
    languages = Counter(language.detect(passage.text.string).code for passage in spread(passages, 60))
    novelty, spoken = guard.Novelty.fit(passages), languages.most_common(1)[0][0]
    return Verifier(recipe, folds, unseen, seen, authors.tolist(), fingerprints, novelty, spoken, genre)
