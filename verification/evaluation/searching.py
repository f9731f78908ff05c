"""A search's runs. Each sees the validation texts, and never the test texts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from verification.errors import InputError
from verification.evaluation.search import Outcome, Plan
from verification.evidence import assembly
from verification.evidence.training import Division
from verification.monitor import SILENT, Monitor, Recorder
from verification.text.passages import Document


class _Decided(Exception):
    pass


class _Judge(Recorder):
    """Ends a fit as soon as its validation figure is known, or is hopeless."""

    def __init__(self, monitor: Monitor, prunes: Callable[[list[float]], bool]) -> None:
        super().__init__(monitor)
        self.prunes, self.curve = prunes, list[float]()

    def metric(self, step: int, values: dict[str, float]) -> None:
        super().metric(step, values)
        if "validation_accuracy" in values:
            self.curve.append(values["validation_accuracy"])
            if self.prunes(self.curve):
                raise _Decided

    def report(self, name: str, value: Any) -> None:
        super().report(name, value)
        if name == "best":
            raise _Decided


def attempt(
    division: Division, plan: Plan, changes: dict[str, Any], earlier: Sequence[Outcome], monitor: Monitor
) -> Outcome:
    judge = _Judge(monitor, lambda curve: plan.prunes(curve, earlier))
    with suppress(_Decided):
        plan.recipe_for(changes).build().fit(division.learning, judge)
    if best := judge.reports.get("best"):
        return Outcome(changes, best["validation_accuracy"], best.get("validation_loss", 0), judge.curve)
    return Outcome(changes, max(judge.curve), curve=judge.curve, pruned=True)


def search(
    documents: Iterable[Document], plan: Plan, hold_out_authors: bool = False, monitor: Monitor = SILENT
) -> Iterator[Outcome]:
    """One run after another. A run that fails, as from too high a learning rate, yields its cause."""
    division, outcomes = Division.of(assembly.read(documents), hold_out_authors, plan.recipe.seed), list[Outcome]()
    for number in range(plan.size):
        changes = plan.suggest(number, outcomes)
        try:
            outcomes.append(attempt(division, plan, changes, outcomes, monitor))
        except InputError as error:
            outcomes.append(Outcome(changes, 0, pruned=True, error=str(error)))
        yield outcomes[-1]
