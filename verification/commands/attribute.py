from argparse import Namespace
from collections import defaultdict
from itertools import islice
from typing import Any

from verification.commands import lines, recipes
from verification.commands.progress import ProgressBar
from verification.errors import InputError
from verification.evidence import attribution
from verification.evidence.answer import Candidate, Question, posterior
from verification.evidence.answering import answer_all
from verification.text.passages import spread

# Ample for a likelihood ratio, and it keeps the work linear in the number of questioned texts.
_MOST_KNOWN = 24


def run(options: Namespace) -> None:
    recipe = recipes.recipe(options)
    lines.check_writable(options.out, [options.known, options.questioned, options.reference])
    known, questioned = lines.documents(options.known), lines.read(options.questioned, lines.Questioned)
    population = lines.documents(options.reference) if options.reference else []
    with ProgressBar() as bar:
        verifier = recipes.verifier(recipe, options.reference, population, bar) if population else None
        try:
            authors, shares = attribution.shares(known, [line.text for line in questioned], recipe, bar)
        except InputError as error:
            raise InputError(f"{options.known}: {error}") from None
        texts = defaultdict(list)
        for document in known:
            texts[document.author].append(document.text)
        candidates = [
            Candidate(tuple(spread(sorted(texts[name]), _MOST_KNOWN)), name, aliases=frozenset([name]))
            for name in (authors if verifier else [])
        ]
        questions = [Question(candidate, line.text) for line in questioned for candidate in candidates]
        answers = answer_all(questions, verifier, bar, validate=False)

        rows = []
        for line, own in zip(questioned, shares, strict=True):
            row: dict[str, Any] = {"id": line.id, "author": authors[own.argmax()]}
            if each := list(islice(answers, len(candidates))):
                row["none_of_these"] = posterior(each)[-1]
                row["calibrated"] = all(answer.kind == "calibrated" for answer in each)
            on_the_list = 1 - row.get("none_of_these", 0)
            rows.append(row | {"probabilities": dict(zip(authors, (own * on_the_list).tolist(), strict=True))})
    lines.write(options.out, rows)
