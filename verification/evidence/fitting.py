"""From a population, or labelled problems, to a verifier: split by author, fit, run trials, calibrate."""

from collections.abc import Iterable
from dataclasses import replace

from verification.evidence import assembly, labelled, training
from verification.evidence.requirements import FEWEST_TO_HOLD_OUT, check_population
from verification.evidence.verifier import Verifier
from verification.methods import catalog
from verification.methods.kind import Recipe
from verification.monitor import SILENT, Monitor
from verification.text.passages import Document, by_author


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
    passages = assembly.read(population)
    authors = by_author(passages)
    check_population(len(authors))
    if recipe.kind.trained:
        division = training.Division.of(passages, len(authors) >= FEWEST_TO_HOLD_OUT, recipe.seed)
        verifier = training.calibrated(division, recipe, genre, monitor)
        plan = assembly.plan_folds(passages, recipe.seed) if explained and verifier.unseen else []
    else:
        assembly.check_repeats(passages)
        plan = assembly.plan_folds(passages, recipe.seed)
        panel = assembly.cross_fit(recipe, plan, monitor)
        verifier = assembly.verifier_of(recipe, panel.folds, panel.standard, None, passages, genre)
        verifier = assembly.guarded(verifier, passages, monitor)
    return assembly.explained(verifier, passages, plan, monitor) if explained else verifier


def calibrate(
    problems: Iterable[labelled.Problem],
    population: Iterable[Document] = (),
    recipe: Recipe | None = None,
    monitor: Monitor = SILENT,
) -> Verifier:
    """Fit a model to the texts of labelled problems, and to any population. The labels alone validate it."""
    recipe = recipe or catalog.kind().recipe()
    monitor.progress("Reading the labelled problems", 0, 1)
    passages, plan = labelled.arrange(problems, assembly.read(population), recipe.seed)
    panel = assembly.cross_fit(recipe, plan, monitor)
    return replace(assembly.verifier_of(recipe, panel.folds, panel.standard, None, passages, None), labelled=True)
