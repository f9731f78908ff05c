"""From the arguments that `compare`, `verify` and `attribute` share to a fitted model."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from verification.commands import lines
from verification.errors import InputError
from verification.evidence import fitting
from verification.evidence.requirements import FEWEST_AUTHORS
from verification.evidence.verifier import Verifier
from verification.methods import catalog
from verification.methods.kind import Recipe
from verification.monitor import Monitor
from verification.text.passages import Document


def recipe(options: Namespace) -> Recipe:
    for change in options.set:
        if "=" not in change:
            raise InputError(f"--set takes KEY=VALUE, not '{change}'.")
    changes = dict(change.split("=", 1) for change in options.set)
    return catalog.kind(options.model).recipe(options.preset, changes, options.seed)


def verifier(
    recipe: Recipe,
    path: Path | None,
    population: Sequence[Document],
    monitor: Monitor,
    genre: str | None = None,
    explained: bool = False,
) -> Verifier | None:
    if path is None:
        if recipe.kind.trained:
            raise InputError(f"{recipe.kind.key} must be trained: give it a population of {FEWEST_AUTHORS} or more.")
        return None
    with lines.blaming(path):
        return fitting.prepare(population, recipe, genre, monitor, explained)
