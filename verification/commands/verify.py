from argparse import Namespace
from typing import Any

from verification.commands import lines, recipes
from verification.commands.progress import ProgressBar
from verification.evidence.answer import Answer, Candidate, Question
from verification.evidence.answering import answer_all


def run(options: Namespace) -> None:
    recipe = recipes.recipe(options)
    lines.check_writable(options.out, [options.problems, options.reference])
    problems = lines.read(options.problems, lines.Problem)
    population = lines.documents(options.reference) if options.reference else []
    questions = [Question(Candidate(tuple(problem.known)), problem.questioned) for problem in problems]
    with ProgressBar() as bar:
        verifier = recipes.verifier(recipe, options.reference, population, bar)
        answers = answer_all(questions, verifier, bar, validate=False)
        lines.write(options.out, (_row(problem, answer) for problem, answer in zip(problems, answers, strict=True)))


def _row(problem: lines.Problem, answer: Answer) -> dict[str, Any]:
    row = {"id": problem.id, "log10_lr": answer.log10_lr, "value": round(answer.value, 6), "kind": answer.kind}
    return row | ({answer.kind: answer.reason} if answer.reason else {})
