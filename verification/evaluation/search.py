"""Which settings a search tries next. It keeps no state, so that its runs can be on any workers."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from verification.errors import InputError
from verification.evaluation.choices import STRATEGIES
from verification.methods.kind import Recipe

MOST_RUNS = 1000
# A range as wide as this is searched by factors.
_WIDE = 10
_RANDOM_AT_FIRST, _UNPRUNED_RUNS, _UNPRUNED_STEPS = 5, 3, 2
_MOST_GROUPS = 5


@dataclass(frozen=True)
class Outcome:
    """One run, on the validation texts alone."""

    changes: dict[str, Any]
    accuracy: float
    loss: float = 0.0
    curve: list[float] = field(default_factory=list)
    pruned: bool = False
    error: str = ""

    @property
    def merit(self) -> tuple[bool, float, float]:
        return not self.pruned, self.accuracy, -self.loss


@dataclass(frozen=True)
class Plan:
    """`space` gives each setting's values, as "a,b,c" or as "low:high". A grid sets its own number of `runs`."""

    recipe: Recipe
    space: Mapping[str, str]
    strategy: str = "grid"
    runs: int = 20

    def __post_init__(self) -> None:
        if self.strategy not in STRATEGIES:
            raise InputError(f"There is no strategy '{self.strategy}'. There are: {', '.join(STRATEGIES)}.")
        if not self.space:
            raise InputError("Name at least one setting to vary.")
        if self.strategy == "grid" and (
            ranges := [name for name, own in self.values.items() if isinstance(own, tuple)]
        ):
            raise InputError(f"A grid needs a list of values for {ranges[0]}, not a range.")
        if not 1 <= self.size <= MOST_RUNS:
            raise InputError(f"A search may have 1 to {MOST_RUNS:,} runs, and this one has {self.size:,}.")

    @cached_property
    def values(self) -> dict[str, list[Any] | tuple[Any, Any]]:
        return {name: self._parse(name, text) for name, text in self.space.items()}

    def _parse(self, name: str, text: str) -> list[Any] | tuple[Any, Any]:
        def value(word: str) -> Any:
            return getattr(self.recipe_for({name: word.strip()}).settings, name)

        if ":" not in text:
            listed = list(dict.fromkeys(value(word) for word in text.replace(";", ",").split(",") if word.strip()))
            if not listed:
                raise InputError(f"Give some values for {name}.")
            return listed
        low, high = map(value, text.split(":", 1))
        if isinstance(low, str) or low >= high:
            raise InputError(f"The range of {name} must go from a lower number to a higher one.")
        return low, high

    @property
    def _combinations(self) -> float:
        return math.prod(len(own) if isinstance(own, list) else math.inf for own in self.values.values())

    @property
    def size(self) -> int:
        return int(self._combinations if self.strategy == "grid" else min(self.runs, self._combinations))

    def recipe_for(self, changes: Mapping[str, Any]) -> Recipe:
        changed = self.recipe.kind.recipe(changes=self.recipe.settings.model_dump() | dict(changes))
        return replace(self.recipe, settings=changed.settings)

    def suggest(self, number: int, outcomes: Sequence[Outcome]) -> dict[str, Any]:
        """The changes for run `number`, counted from 0."""
        if self.strategy == "grid":
            places = np.unravel_index(number, [len(own) for own in self.values.values()])
            return {name: own[place] for (name, own), place in zip(self.values.items(), places, strict=True)}
        study, tried = self._study(number, outcomes), [each.changes for each in outcomes]
        for _ in range(100):
            # A run that was done already would only give the same again.
            if (changes := study.ask(self._distributions).params) not in tried:
                break
            study.sampler = self._optuna().samplers.RandomSampler(self.recipe.seed + number + len(study.trials))
        return changes

    def prunes(self, curve: Sequence[float], outcomes: Sequence[Outcome]) -> bool:
        """Whether a run's best so far is below the finished runs' median at this step."""
        if self.strategy != "adaptive":
            return False
        trial = self._study(0, outcomes).ask()
        for step, accuracy in enumerate(curve):
            trial.report(accuracy, step)
        return trial.should_prune()

    def _optuna(self) -> Any:
        import optuna

        optuna.logging.set_verbosity(optuna.logging.ERROR)
        return optuna

    @cached_property
    def _distributions(self) -> dict[str, Any]:
        kinds = self._optuna().distributions

        def distribution(own: list[Any] | tuple[Any, Any]) -> Any:
            if isinstance(own, list):
                return kinds.CategoricalDistribution(own)
            numbers = kinds.IntDistribution if isinstance(own[0], int) else kinds.FloatDistribution
            return numbers(*own, log=0 < own[0] * _WIDE <= own[1])

        return {name: distribution(own) for name, own in self.values.items()}

    def _study(self, number: int, outcomes: Sequence[Outcome]) -> Any:
        optuna, seed = self._optuna(), (self.recipe.seed * MOST_RUNS + number) % 2**32
        at_first = _RANDOM_AT_FIRST if self.strategy == "adaptive" else MOST_RUNS
        study = optuna.create_study(
            direction="maximize",
            sampler=optuna.samplers.TPESampler(n_startup_trials=at_first, seed=seed),
            pruner=optuna.pruners.MedianPruner(_UNPRUNED_RUNS, _UNPRUNED_STEPS),
        )
        for each in outcomes:
            trial = optuna.trial.create_trial(
                state=optuna.trial.TrialState["PRUNED" if each.pruned else "COMPLETE"],
                value=each.accuracy,
                params=each.changes,
                distributions=self._distributions,
                intermediate_values=dict(enumerate(each.curve)),
            )
            study.add_trial(trial)
        return study


def effects(outcomes: Sequence[Outcome]) -> dict[str, float]:
    """What mattered: for each setting, the gap in mean accuracy between its best and its worst values."""
    accuracy, found = np.array([each.accuracy for each in outcomes]), {}
    for name in outcomes[0].changes if outcomes else ():
        distinct, groups = np.unique([each.changes[name] for each in outcomes], return_inverse=True)
        if len(distinct) > _MOST_GROUPS:
            groups = groups * 3 // len(distinct)
        found[name] = float(np.ptp(np.bincount(groups, accuracy) / np.bincount(groups)))
    return dict(sorted(found.items(), key=lambda item: -item[1]))
