import math

import pytest

from tests import writers
from verification.errors import InputError
from verification.evaluation.search import Outcome, Plan, effects
from verification.evaluation.searching import attempt, search
from verification.evidence.training import Division
from verification.methods import catalog
from verification.monitor import SILENT
from verification.text.passages import from_documents

RECIPE = catalog.kind("word-cnn").recipe()


def played(plan, accuracy=lambda changes: 0.5):
    outcomes = []
    for number in range(plan.size):
        changes = plan.suggest(number, outcomes)
        outcomes.append(Outcome(changes, accuracy(changes)))
    return outcomes


@pytest.mark.parametrize("strategy", ["grid", "random", "adaptive"])
def test_each_combination_is_tried_once(strategy):
    plan = Plan(RECIPE, {"optimiser": "adam, sgd,rmsprop,", "filters": "8;16; 8"}, strategy, runs=50)
    tried = sorted((each.changes["optimiser"], each.changes["filters"]) for each in played(plan))
    assert tried == [(name, filters) for name in ("adam", "rmsprop", "sgd") for filters in (8, 16)]


def test_an_adaptive_search_closes_in_where_a_random_one_does_not():
    def accuracy(changes):
        return -abs(math.log10(changes["learning_rate"]) + 3)

    def late(strategy):
        outcomes = played(Plan(RECIPE, {"learning_rate": "1e-6:1", "filters": "4:64"}, strategy, 40), accuracy)
        assert next(iter(effects(outcomes))) == "learning_rate"
        return sum(each.accuracy for each in outcomes[20:]) / 20

    assert late("adaptive") > late("random") + 0.4


def test_every_ready_made_space_is_valid():
    sizes = {
        (kind.key, name): Plan(kind.recipe("paper"), space, "random", 1000).size
        for kind in catalog.KINDS.values()
        for name, space in kind.searches.items()
    }
    assert [sizes["cgr-cnn", name] for name in ("dropout", "filters-and-kernels")] == [25, 16]


@pytest.mark.parametrize(
    ("space", "cause"),
    [
        ({}, "at least one setting"),
        ({"colour": "1,2"}, "no setting 'colour'"),
        ({"dropout": "0,3"}, "dropout=3"),
        ({"dropout": ","}, "some values for dropout"),
        ({"dropout": "0.1:0.5"}, "grid needs a list"),
        ({"dropout": "0.5:0.1"}, "from a lower number"),
        ({"optimiser": "adam:sgd"}, "from a lower number"),
        (dict.fromkeys(["filters", "epochs"], ",".join(map(str, range(1, 41)))), "this one has 1,600"),
    ],
)
def test_a_bad_space_is_refused_with_its_cause(space, cause):
    with pytest.raises(InputError, match=cause):
        Plan(RECIPE, space)


@pytest.mark.parametrize(("strategy", "pruned"), [("adaptive", True), ("random", False)])
def test_only_an_adaptive_search_prunes_a_run_that_falls_behind(quick, strategy, pruned):
    plan = Plan(quick("cgr-svd", epochs=8), {"learning_rate": "1e-6:0.1"}, strategy)
    earlier = [Outcome({"learning_rate": 0.01}, 1, curve=[1] * 8)] * 3
    division = Division.of(from_documents(writers.documents("abcdef", 8, sentences=6)), False, 0)
    outcome = attempt(division, plan, {"learning_rate": 1e-6}, earlier, SILENT)
    assert (outcome.pruned, len(outcome.curve)) == (pruned, 3 if pruned else 8)


def test_a_run_that_fails_does_not_end_the_search(quick):
    plan = Plan(
        quick("siamese-bert", epochs=1),
        {"encoder": f"{quick('siamese-bert').settings.encoder}/..,{quick('siamese-bert').settings.encoder}"},
    )
    failed, finished = search(writers.documents("abc", 8), plan)
    assert "could not be loaded" in failed.error and finished.merit > failed.merit
