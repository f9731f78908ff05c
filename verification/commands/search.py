import json
from argparse import Namespace

from verification.commands import lines, recipes, train
from verification.commands.progress import ProgressBar
from verification.errors import InputError
from verification.evaluation.search import Plan, effects
from verification.evaluation.searching import search


def run(options: Namespace) -> None:
    recipe, documents = train.begin(options)
    ready = recipe.kind.space(options.space) if options.space else {}
    plan = Plan(recipe, {**ready, **recipes.assignments(options.vary, "--vary")}, options.strategy, options.runs)
    outcomes = []
    with ProgressBar() as bar, lines.blaming(options.known):
        for number, outcome in enumerate(search(documents, plan, options.hold_out_authors, bar), 1):
            outcomes.append(outcome)
            print(json.dumps({"run": number} | vars(outcome)), flush=True)
    best = max(outcomes, key=lambda each: each.merit)
    if best.error:
        raise InputError(f"Every run failed. {best.error}")
    summary = {"best": best.changes, "effects": effects([each for each in outcomes if not each.error])}
    kept = train.finish(options, plan.recipe_for(best.changes), documents) if options.out else {}
    print(json.dumps(summary | ({"model": kept} if kept else {})))
