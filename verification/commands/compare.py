import json
import textwrap
from argparse import Namespace
from pathlib import Path

from verification.commands import evidence, recipes, texts
from verification.commands.progress import ProgressBar
from verification.evidence.answer import Answer, Candidate, Question
from verification.evidence.answering import answer
from verification.evidence.explanation import Explanation
from verification.intake.reading import Entry


def run(options: Namespace) -> None:
    saved = recipes.saved(options, "population")
    recipe = saved.recipe if saved else recipes.recipe(options)
    known = texts.of_one_writer(_read(options, options.known, "known"), options.known_sender, "known")
    asked = texts.of_one_writer(
        _read(options, [options.questioned], "questioned"), options.questioned_sender, "questioned"
    )
    others = _read(options, [options.population], "population") if options.population else []
    # One chat may be given for all three, and neither side may then stand among the other people.
    parties = {each.sender.casefold() for each in (*known, *asked) if each.stated or each.record.place}
    population = texts.documents(others, options.population, parties)
    known_genre = options.known_genre or texts.genre_of(known)
    candidate = Candidate(texts.known(known), genres=frozenset(filter(None, [known_genre])))
    genre = options.questioned_genre or texts.genre_of(asked)
    question = Question(candidate, texts.questioned(asked, options.questioned), genre)
    with ProgressBar() as bar:
        verifier = saved or recipes.verifier(
            recipe,
            options.population,
            population,
            bar,
            options.population_genre or texts.genre_of(others),
            explained=True,
        )
    result = answer(question, verifier, explain=True)
    if options.json:
        declined = {"declined": result.reason} if result.kind == "declined" else {}
        print(json.dumps(result.model_dump(mode="json") | {"value": result.value, "model": recipe.state()} | declined))
    else:
        print("\n".join(textwrap.fill(line, 100, subsequent_indent="  ") for line in _lines(result)))


def _read(options: Namespace, paths: list[Path], side: str) -> list[Entry]:
    """No answer depends on a date, so none is asked about."""
    return texts.read(paths, evidence.choices(options, getattr(options, f"{side}_genre"), "none"))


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
