"""From documents to a verifier: split by author, fit, run trials, calibrate."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from verification.errors import InputError
from verification.evaluation import splits
from verification.evaluation.metrics import confusion
from verification.evidence import labelled, trials
from verification.evidence.atlas import Atlas
from verification.evidence.calibration import Calibration
from verification.evidence.guard import Guard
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
from verification.methods.model import Classifier, sample
from verification.monitor import SILENT, Monitor
from verification.text import language, overlap
from verification.text.habits import Census
from verification.text.passages import Document, Passage, by_author, from_documents, spread

_TEST_SHARE = 0.15
# Each second opinion's title, kind and preset.
_OPINIONS = {
    "Topic-blind": ("fusion", "topic-blind"),
    "Cosine Delta": ("delta", "default"),
    "Impostors": ("impostors", "default"),
    "LambdaG": ("lambdag", "default"),
}

# For each fold, the passages to fit on and the trials.
Plan = Sequence[tuple[list[Passage], trials.Trials]]


def prepare(
    population: Iterable[Document],
    recipe: Recipe | None = None,
    genre: str | None = None,
    monitor: Monitor = SILENT,
    explained: bool = True,
) -> Verifier:
    """Fit a model to a population, and validate it there. `explained` adds second opinions and the habits' rates."""
    recipe = recipe or catalog.kind().recipe()
    monitor.progress("Reading the population", 0, 1)
    passages = _read(population)
    authors = by_author(passages)
    check_population(len(authors))
    if recipe.kind.trained:
        verifier = _train(passages, recipe, len(authors) >= FEWEST_TO_HOLD_OUT, genre, monitor).verifier
        plan = _plan(passages, recipe.seed) if explained and verifier.unseen else []
    else:
        _check_repeats(passages)
        plan = _plan(passages, recipe.seed)
        panel = _cross_fit(recipe, plan, monitor)
        verifier = _guarded(_verifier(recipe, panel.folds, panel.standard, None, passages, genre), passages, monitor)
    return _explained(verifier, passages, plan, monitor) if explained else verifier


def calibrate(
    problems: Iterable[labelled.Problem],
    population: Iterable[Document] = (),
    recipe: Recipe | None = None,
    monitor: Monitor = SILENT,
) -> Verifier:
    """Fit a model to the texts of labelled problems, and to any population. The labels alone validate it."""
    recipe = recipe or catalog.kind().recipe()
    monitor.progress("Reading the labelled problems", 0, 1)
    passages, plan = labelled.arrange(problems, _read(population), recipe.seed)
    panel = _cross_fit(recipe, plan, monitor)
    return replace(_verifier(recipe, panel.folds, panel.standard, None, passages, None), labelled=True)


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
    passages = _read(documents)
    trained = _train(passages, recipe, hold_out_authors, genre, monitor)
    plan = _plan(passages, recipe.seed) if hold_out_authors else []
    return replace(trained, verifier=_explained(trained.verifier, passages, plan, monitor))


def _read(documents: Iterable[Document]) -> list[Passage]:
    """A passage and its near-copy would make a same-author trial too easy, or a different-author one false."""
    passages = from_documents(documents)
    copies = overlap.near_copies([each.text for each in passages])
    kept = [each for number, each in enumerate(passages) if number not in copies]
    if len(by_author(kept)) < min(len(by_author(passages)), FEWEST_AUTHORS):
        raise InputError("The same texts stand under several authors. Give each author only their own.")
    return kept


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
    verifier = _verifier(recipe, [fold], unseen, seen, passages, genre)
    return Trained(_guarded(verifier, passages, monitor) if hold else verifier, names, counts)


def _check_repeats(passages: list[Passage]) -> None:
    if sum(len(own) > 1 for own in by_author(passages).values()) < FEWEST_AUTHORS:
        raise InputError(f"There is too little text: {FEWEST_AUTHORS} authors need 100 words each, or more.")


def _plan(passages: list[Passage], seed: int) -> Plan:
    folds = enumerate(splits.by_authors(passages, seed))
    return [(kept, trials.draw(held, held, seed + number)) for number, (kept, held) in folds]


def _cross_fit(recipe: Recipe, plan: Plan, monitor: Monitor) -> Panel:
    folds = []
    for number, (kept, drawn) in enumerate(plan):
        monitor.progress(f"Fitting {recipe.kind.title} to the population", number, len(plan))
        folds.append((_fit(recipe, kept, monitor), drawn))
    return Panel(tuple(fold for fold, _ in folds), _standard(folds, monitor))


def _fit(recipe: Recipe, passages: list[Passage], monitor: Monitor) -> Fold:
    model = recipe.build()
    model.fit(passages, monitor)
    return Fold(model, frozenset(passage.author for passage in passages))


def _standard(folds: Sequence[tuple[Fold, trials.Trials]], monitor: Monitor, strangers: bool = True) -> Standard:
    scored = []
    for number, (fold, drawn) in enumerate(folds):
        monitor.progress("Running validation trials", number, len(folds))
        scored.append((drawn, fold.model.scores(drawn.pairs)))
    return Standard(Calibration.fit(scored, folds[0][0].model.blind_scores), strangers)


def _verifier(
    recipe: Recipe,
    folds: Sequence[Fold],
    unseen: Standard | None,
    seen: Standard | None,
    passages: list[Passage],
    genre: str | None,
) -> Verifier:
    authors, owners = np.unique([passage.author for passage in passages], return_inverse=True)
    fingerprints = overlap.Fingerprints.of([passage.text for passage in passages], owners.tolist())
    languages = Counter(language.detect(passage.text.string).code for passage in spread(passages, 60))
    spoken = languages.most_common(1)[0][0]
    return Verifier(recipe, list(folds), unseen, seen, authors.tolist(), fingerprints, spoken, genre)


def _guarded(verifier: Verifier, passages: list[Passage], monitor: Monitor) -> Verifier:
    monitor.progress("Describing the population", 0, 1)
    guard = Guard.fit(splits.by_authors(passages, verifier.recipe.seed))
    return replace(verifier, guard=guard, atlas=Atlas.fit(passages))


def _explained(verifier: Verifier, passages: list[Passage], plan: Plan, monitor: Monitor) -> Verifier:
    seed = verifier.recipe.seed
    recipes = {title: catalog.kind(key).recipe(preset, seed=seed) for title, (key, preset) in _OPINIONS.items()}
    opinions = {
        title: (recipe, _cross_fit(recipe, plan, monitor))
        for title, recipe in recipes.items()
        if plan and recipe != verifier.recipe
    }
    monitor.progress("Counting habits", 0, 1)
    return replace(verifier, opinions=opinions, census=Census.of(each.text for each in sample(passages)))
