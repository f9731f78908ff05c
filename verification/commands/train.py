import json
from argparse import Namespace
from typing import Any

from verification import storage
from verification.commands import lines, recipes, texts
from verification.commands.progress import ProgressBar
from verification.errors import InputError
from verification.evidence import training
from verification.intake.source import Choices
from verification.methods.kind import Recipe
from verification.text.passages import Document


def run(options: Namespace) -> None:
    recipe, documents = begin(options)
    print(json.dumps(finish(options, recipe, documents, options.cross_validate)))


def begin(options: Namespace) -> tuple[Recipe, list[Document]]:
    recipe, known = recipes.recipe(options), options.known
    recipe.kind.check_trained()
    if options.out:
        if options.out.suffix.lower() != storage.SUFFIX:
            raise InputError(f"{options.out}: a model's name must end in {storage.SUFFIX}")
        lines.check_writable(options.out, [known, options.vectors])
    if known.is_dir() or known.suffix.lower() == ".zip":
        return recipe, texts.documents(texts.read([known], Choices(options.genre, "none")), known)
    return recipe, lines.documents(known)


def finish(
    options: Namespace, recipe: Recipe, documents: list[Document], cross_validation: str | None = None
) -> dict[str, Any]:
    """Train and save, and give the evaluation without its lists of texts."""
    with ProgressBar() as bar, lines.blaming(options.known):
        trained = training.train(documents, recipe, options.hold_out_authors, options.genre, bar, cross_validation)
    options.out.write_bytes(trained.verifier.dump())
    figures = {name: value for name, value in trained.evaluation.items() if name != "test"}
    return recipe.state() | figures
