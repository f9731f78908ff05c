from argparse import Namespace
from typing import Any

from verification.commands import lines, recipes
from verification.commands.progress import ProgressBar
from verification.evidence import attribution, open_set


def run(options: Namespace) -> None:
    recipe = recipes.recipe(options)
    lines.check_writable(options.out, [options.known, options.questioned, options.reference])
    known, questioned = lines.documents(options.known), lines.read(options.questioned, lines.Questioned)
    population = lines.documents(options.reference) if options.reference else []
    texts = [line.text for line in questioned]
    with ProgressBar() as bar:
        verifier = recipes.verifier(recipe, options.reference, population, bar) if population else None
        with lines.blaming(options.known):
            authors, shares = attribution.shares(known, texts, recipe, bar)
        openings = open_set.weigh(known, texts, authors, shares, verifier, bar) if verifier else []

    rows: list[dict[str, Any]] = [
        {
            "id": line.id,
            "author": authors[own.argmax()],
            "candidates": len(authors),
            "probabilities": dict(zip(authors, own.tolist(), strict=True)),
        }
        for line, own in zip(questioned, shares, strict=True)
    ]
    for row, opening in zip(rows, openings, strict=False):
        row |= vars(opening)
    lines.write(options.out, rows)
