from argparse import Namespace
from typing import Any

from verification.commands import lines, problems, recipes
from verification.commands.progress import ProgressBar
from verification.evidence import fitting, labelled
from verification.evidence.answer import Answer
from verification.evidence.answering import answer_all
from verification.evidence.verifier import Verifier


def run(options: Namespace) -> None:
    recipe = recipes.recipe(options)
    lines.check_writable(options.out, problems.files([options.problems, options.reference, options.calibration]))
    asked = problems.read(options.problems)
    population = lines.documents(options.reference) if options.reference else []
    verifier: Verifier | None
    with ProgressBar() as bar:
        if options.calibration:
            examples = [
                labelled.Problem(tuple(each.known), each.questioned, bool(each.same))
                for each in problems.labelled(options.calibration)
            ]
            with lines.blaming(options.calibration):
                verifier = fitting.calibrate(examples, population, recipe, bar)
        else:
            verifier = recipes.verifier(recipe, options.reference, population, bar)
        answers = answer_all([each.question for each in asked], verifier, bar, validate=False)
        problems.write(options.out, options.format, map(_row, asked, answers))


def _row(problem: problems.Problem, answer: Answer) -> dict[str, Any]:
    row = {"id": problem.id, "log10_lr": answer.log10_lr, "value": round(answer.value, 6), "kind": answer.kind}
    return row | ({answer.kind: answer.reason} if answer.reason else {}) | {"checks": answer.checks}
