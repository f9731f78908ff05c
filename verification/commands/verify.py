from argparse import Namespace
from typing import Any

from verification.commands import lines, problems, recipes
from verification.commands.progress import ProgressBar
from verification.errors import InputError
from verification.evidence import closed_set, fitting, labelled
from verification.evidence.answer import Answer, pan_value
from verification.evidence.answering import answer_all
from verification.evidence.verifier import Verifier


def run(options: Namespace) -> None:
    saved = recipes.saved(options, "reference", "calibration", "closed_set")
    recipe = saved.recipe if saved else recipes.recipe(options)
    if options.closed_set and (options.calibration or not options.reference):
        raise InputError("--closed-set needs the writers' own texts as --reference, and takes no --calibration.")
    inputs = problems.files([options.problems, options.reference, options.calibration])
    lines.check_writable(options.out, [*inputs, *recipes.files(options)])
    asked = problems.read(options.problems)
    population = lines.documents(options.reference) if options.reference else []
    verifier: Verifier | None
    with ProgressBar() as bar:
        if options.closed_set:
            with lines.blaming(options.reference):
                ratios = closed_set.log10_lrs(
                    population, [(each.known, each.questioned) for each in asked], recipe, bar
                )
            problems.write(options.out, options.format, map(_closed_row, asked, ratios, strict=True))
            return
        if options.calibration:
            examples = [
                labelled.Problem(tuple(each.known), each.questioned, bool(each.same))
                for each in problems.labelled(options.calibration)
            ]
            with lines.blaming(options.calibration):
                verifier = fitting.calibrate(examples, population, recipe, bar)
        else:
            verifier = saved or recipes.verifier(recipe, options.reference, population, bar)
        answers = answer_all([each.question for each in asked], verifier, bar, validate=False)
        problems.write(options.out, options.format, map(_row, asked, answers, strict=True))


def _closed_row(problem: problems.Problem, log10_lr: float) -> dict[str, Any]:
    return {"id": problem.id, "log10_lr": log10_lr, "value": round(pan_value(log10_lr), 6), "kind": "closed-set"}


def _row(problem: problems.Problem, answer: Answer) -> dict[str, Any]:
    row = {"id": problem.id, "log10_lr": answer.log10_lr, "value": round(answer.value, 6), "kind": answer.kind}
    return row | ({answer.kind: answer.reason} if answer.reason else {}) | {"checks": answer.checks}
