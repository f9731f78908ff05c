import json
import textwrap
from argparse import Namespace

from verification.commands import folders, recipes
from verification.commands.progress import ProgressBar
from verification.errors import InputError
from verification.evidence.answer import Answer, Candidate, Question
from verification.evidence.answering import answer
from verification.evidence.explanation import Explanation


def run(options: Namespace) -> None:
    saved = recipes.saved(options, "population")
    recipe = saved.recipe if saved else recipes.recipe(options)
    known = tuple(record.text for path in options.known for each in folders.read(path) for record in each.records)
    questioned, *more = (record.text for each in folders.read(options.questioned) for record in each.records)
    if more:
        raise InputError(f"{options.questioned}: give one questioned file. This holds {1 + len(more)} texts")
    population = folders.documents(options.population) if options.population else []
    candidate = Candidate(known, genres=frozenset(filter(None, [options.known_genre])))
    with ProgressBar() as bar:
        verifier = saved or recipes.verifier(
            recipe, options.population, population, bar, options.population_genre, explained=True
        )
    result = answer(Question(candidate, questioned, options.questioned_genre), verifier, explain=True)
    if options.json:
        declined = {"declined": result.reason} if result.kind == "declined" else {}
        print(json.dumps(result.model_dump(mode="json") | {"value": result.value, "model": recipe.state()} | declined))
    else:
        print("\n".join(textwrap.fill(line, 100, subsequent_indent="  ") for line in _lines(result)))


def _lines(result: Answer) -> list[str]:
    if result.kind == "declined":
        return [result.sentence, f"Remedy: {result.remedy}"]
    lines = [
        result.sentence,
        "",
        f"Likelihood ratio: {10**result.log10_lr:.3g} (log10 {result.log10_lr:+.2f}), "
        f"held between {10 ** result.limits[0]:.3g} and {10 ** result.limits[1]:.0f}",
        f"Text: {result.known_words:,} known and {result.questioned_words:,} questioned words",
    ]
    if trials := result.validation:
        lines.append(
            f"Errors: {trials.false_alarms:.0%} of different-author and {trials.misses:.0%} of same-author trials "
            f"pointed the wrong way ({trials.source})"
        )
    lines += [f"Check: {check}" for check in result.checks]
    lines += _explained(result.explanation) if result.explanation else []
    if result.reason:
        lines += [f"Why screening: {result.reason}", f"Remedy: {result.remedy}"]
    return [*lines, "This is not the probability that the person wrote the text. Disguise defeats the method."]


def _explained(explanation: Explanation) -> list[str]:
    lines = [f"Warning: {warning}" for warning in explanation.warnings]
    for habit in explanation.habits:
        usual = "" if habit.population_rate is None else f", population {habit.population_rate:.1f}"
        lines.append(
            f"{'For' if habit.weight > 0 else 'Against'}: {habit.name} (in 1,000 words: known {habit.known_rate:.1f}, "
            f"questioned {habit.questioned_rate:.1f}{usual})"
        )
    lines += [f"Second opinion: {each.title} gives {10**each.log10_lr:.3g}" for each in explanation.opinions]
    return lines + [
        f"With {each.known_words:,} known words a true author typically gets {10**each.same:.3g}"
        for each in explanation.forecast
    ]
