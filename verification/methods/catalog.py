"""Every kind of model. A new kind is one module and one entry here."""

from verification.errors import InputError
from verification.methods.kind import Kind
from verification.methods.settings import FusionSettings, WordCnnSettings

DEFAULT = "fusion"

_CLASSIFIER_CURVES = {
    "Loss": ("training_loss", "validation_loss"),
    "Accuracy": ("training_accuracy", "validation_accuracy"),
}

KINDS = {
    kind.key: kind
    for kind in [
        Kind(
            "fusion",
            "Fusion",
            "Characters, words, sentence frames and punctuation shapes, weighed against a population.",
            FusionSettings,
            "verification.methods.fusion:Fusion",
        ),
        Kind(
            "word-cnn",
            "Word CNN",
            "A convolutional network over word2vec and character embeddings.",
            WordCnnSettings,
            "verification.methods.word_cnn:WordCnn",
            trained=True,
            curves=_CLASSIFIER_CURVES,
        ),
    ]
}


def kind(key: str = DEFAULT) -> Kind:
    if key not in KINDS:
        raise InputError(f"There is no kind of model called '{key}'. There are: {', '.join(KINDS)}.")
    return KINDS[key]
