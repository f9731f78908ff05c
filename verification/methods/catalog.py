"""Every kind of model. A new kind is one module and one entry here."""

from collections.abc import Mapping
from typing import Any

from verification.errors import InputError
from verification.methods import papers, settings
from verification.methods.kind import Kind, Recipe

DEFAULT = "fusion"

KINDS = {
    kind.key: kind
    for kind in [
        Kind(
            "fusion",
            "Fusion",
            "Characters, words, sentence frames and punctuation shapes, weighed against a population.",
            settings.FusionSettings,
            "verification.methods.fusion:Fusion",
            presets={"topic-blind": {"views": "topic-blind"}},
        ),
        Kind(
            "delta",
            "Delta",
            "The rates of the commonest words, as z-scores.",
            settings.DeltaSettings,
            "verification.methods.delta:Delta",
            presets={"burrows": {"distance": "burrows", "words": 150}},
        ),
        Kind(
            "impostors",
            "Impostors",
            "Whether the candidate beats random impostors, on random halves of the character n-grams.",
            settings.ImpostorsSettings,
            "verification.methods.impostors:Impostors",
        ),
        Kind(
            "lambdag",
            "LambdaG",
            "A model of the candidate's grammar, against models of equal samples of the population.",
            settings.LambdaGSettings,
            "verification.methods.lambdag:LambdaG",
        ),
        Kind(
            "ngram-svm",
            "N-gram SVM",
            "A linear support vector machine on character n-grams.",
            settings.NgramSvmSettings,
            "verification.methods.ngram_svm:NgramSvm",
        ),
        *papers.KINDS,
    ]
}


def kind(key: str = DEFAULT) -> Kind:
    if key not in KINDS:
        raise InputError(f"There is no kind of model called '{key}'. There are: {', '.join(KINDS)}.")
    return KINDS[key]


def recipe_of(state: Mapping[str, Any]) -> Recipe:
    return kind(state["kind"]).recipe(changes=state["settings"], seed=state["seed"])
