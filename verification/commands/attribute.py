from argparse import Namespace
from typing import Any

from verification.commands import lines, recipes
from verification.commands.progress import ProgressBar
from verification.errors import InputError
from verification.evidence import attribution, open_set


def run(options: Namespace) -> None:
    saved = recipes.saved(options, "known", "reference")
    recipe = saved.recipe if saved else recipes.recipe(options)
    if not (saved or options.known):
        raise InputError("Give the candidates' texts as --known, or a saved model as --model.")
    lines.check_writable(options.out, [options.known, options.questioned, options.reference, *recipes.files(options)])
    known, questioned = (
        [] if saved else lines.documents(options.known),
        lines.read(options.questioned, lines.Questioned),
    )
    population = lines.documents(options.reference) if options.reference else []
    texts = [line.text for line in questioned]
    with ProgressBar() as bar:
        verifier = recipes.verifier(recipe, options.reference, population, bar) if population else None
        if saved:
            authors, shares, chunks = attribution.by_saved(saved.folds[0].model, texts)
            authors = [saved.names.get(author, author) for author in authors]
        else:
            with lines.blaming(options.known):
                authors, shares, chunks = attribution.attribute(known, texts, recipe, bar)
        openings = open_set.weigh(known, texts, authors, shares, verifier, bar) if verifier else []

    rows: list[dict[str, Any]] = [
        {
            "id": line.id,
            "author": authors[own.argmax()],
            "candidates": len(authors),
            "probabilities": dict(zip(authors, own.tolist(), strict=True)),
            "chunks": [authors[number] for number in named],
        }
        for line, own, named in zip(questioned, shares, chunks, strict=True)
    ]
    for row, opening in zip(rows, openings, strict=False):
        row |= vars(opening)
    lines.write(options.out, rows)
