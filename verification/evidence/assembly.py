"""The steps that every verifier is put together from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from verification.errors import InputError
from verification.evaluation import splits
from verification.evidence import trials
from verification.evidence.atlas import Atlas
from verification.evidence.calibration import Calibration
from verification.evidence.guard import Guard
from verification.evidence.panel import Fold, Panel, Standard
from verification.evidence.requirements import FEWEST_AUTHORS
from verification.evidence.verifier import Verifier
from verification.methods import catalog
from verification.methods.kind import Recipe
from verification.methods.model import to_fit
from verification.monitor import Monitor
from verification.text import language, overlap
from verification.text.habits import Census
from verification.text.passages import SHORTEST, Document, Passage, by_author, from_documents, spread

# Each second opinion's title, kind and preset.
_OPINIONS = {
    "Topic-blind": ("fusion", "topic-blind"),
    "Cosine Delta": ("delta", "default"),
    "Impostors": ("impostors", "default"),
    "LambdaG": ("lambdag", "default"),
}

# For each fold, the passages to fit on and the trials.
Plan = Sequence[tuple[list[Passage], trials.Trials]]


def read(documents: Iterable[Document], shortest: int = SHORTEST) -> list[Passage]:
    """A passage and its near-copy would make a same-author trial too easy, or a different-author one false."""
    passages = from_documents(documents, shortest)
    copies = overlap.near_copies([each.text for each in passages])
    kept = [each for number, each in enumerate(passages) if number not in copies]
    if len(by_author(kept)) < min(len(by_author(passages)), FEWEST_AUTHORS):
        raise InputError("The same texts stand under several authors. Give each author only their own.")
    return kept


def check_repeats(passages: list[Passage]) -> None:
    if sum(len(own) > 1 for own in by_author(passages).values()) < FEWEST_AUTHORS:
        raise InputError(f"There is too little text: {FEWEST_AUTHORS} authors need 100 words each, or more.")


def plan_folds(passages: list[Passage], seed: int) -> Plan:
    folds = enumerate(splits.by_authors(passages, seed))
    return [(kept, trials.draw(held, held, seed + number)) for number, (kept, held) in folds]


def cross_fit(recipe: Recipe, plan: Plan, monitor: Monitor) -> Panel:
    folds = []
    for number, (kept, drawn) in enumerate(plan):
        monitor.progress(f"Fitting {recipe.kind.title} to the population", number, len(plan))
        folds.append((fit_fold(recipe, kept, monitor), drawn))
    return Panel(tuple(fold for fold, _ in folds), standard(folds, monitor))


def fit_fold(recipe: Recipe, passages: list[Passage], monitor: Monitor) -> Fold:
    model = recipe.build()
    model.fit(passages, monitor)
    return Fold(model, frozenset(passage.author for passage in passages))


def standard(folds: Sequence[tuple[Fold, trials.Trials]], monitor: Monitor, strangers: bool = True) -> Standard:
    scored = []
    for number, (fold, drawn) in enumerate(folds):
        monitor.progress("Running validation trials", number, len(folds))
        scored.append((drawn, fold.model.scores(drawn.pairs)))
    return Standard(Calibration.fit(scored, folds[0][0].model.blind_scores), strangers)


def verifier_of(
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


def guarded(verifier: Verifier, passages: list[Passage], monitor: Monitor) -> Verifier:
    monitor.progress("Describing the population", 0, 1)
    guard = Guard.fit(splits.by_authors(passages, verifier.recipe.seed))
    return replace(verifier, guard=guard, atlas=Atlas.fit(passages))


def explained(verifier: Verifier, passages: list[Passage], plan: Plan, monitor: Monitor) -> Verifier:
    seed = verifier.recipe.seed
    recipes = {title: catalog.kind(key).recipe(preset, seed=seed) for title, (key, preset) in _OPINIONS.items()}
    opinions = {
        title: (recipe, cross_fit(recipe, plan, monitor))
        for title, recipe in recipes.items()
        if plan and recipe != verifier.recipe
    }
    monitor.progress("Counting habits", 0, 1)
    return replace(verifier, opinions=opinions, census=Census.of(each.text for each in to_fit(passages)))
