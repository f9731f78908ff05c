"""From the arguments that the batch commands share to a fitted model."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from verification import storage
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
    chosen = catalog.kind(options.model).recipe(options.preset, assignments(options.set, "--set"), options.seed)
    if options.vectors and not chosen.kind.takes_vectors:
        raise InputError(f"{chosen.kind.key} has no use for --vectors.")
    return replace(chosen, vectors=options.vectors)


def assignments(given: Sequence[str], option: str) -> dict[str, str]:
    for each in given:
        if "=" not in each:
            raise InputError(f"{option} takes KEY=VALUE, not '{each}'.")
    return dict(each.split("=", 1) for each in given)


def saved(options: Namespace, *fitting_options: str) -> Verifier | None:
    """Where `--model` names a file. Nothing is fitted then, so the options for fitting would be ignored."""
    path = Path(options.model)
    if path.suffix.lower() != storage.SUFFIX:
        return None
    given = [name for name in (*fitting_options, "set", "seed", "vectors") if getattr(options, name)]
    for name in given + ["preset"] * (options.preset != "default"):
        raise InputError(f"A saved model is already trained, so --{name.replace('_', '-')} does not go with it.")
    with lines.blaming(path):
        return Verifier.load(path.read_bytes())


def files(options: Namespace) -> list[Path | None]:
    """Those that the model is read from, which no output may replace."""
    return [Path(options.model), options.vectors]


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
