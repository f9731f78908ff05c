"""The four papers' kinds. docs/models.md says what each `paper` preset takes from its paper, and what it chooses."""

from typing import Any

from verification.methods import paper_settings as settings
from verification.methods.kind import Chart, Kind

_LEARNING = "Where training improves and validation does not, the model is learning its texts by heart."
_CONTEST = "A generator's loss rises as its discriminator's falls. Neither should settle near zero."
_CURVES = (
    Chart("Loss", ("training_loss", "validation_loss"), "Epoch", _LEARNING),
    Chart("Accuracy", ("training_accuracy", "validation_accuracy"), "Epoch", _LEARNING),
)
_PAIRS = tuple(f"{role}_{number}" for role in ("generator", "discriminator") for number in (1, 2, 3))


def _evolution(step: str) -> tuple[Chart, ...]:
    return (
        Chart(
            "Fitness", ("mean_fitness", "best_fitness"), step, "Errors times their cost, plus the share of features."
        ),
        Chart("Accuracy", ("training_accuracy", "validation_accuracy"), step, _LEARNING),
    )


# What every paper does, and the tuned defaults do not.
_PLAIN: dict[str, Any] = {
    "schedule": "constant",
    "learning_rate": 0.001,
    "stop_by": "accuracy",
    "sampling": "fixed",
    "weight_decay": 0,
    "smoothing": 0,
    "refit": "never",
    "scoring": "plain",
}
_WORD_CNN = _PLAIN | {
    "epochs": 100,
    "patience": 100,
    "cleaning": "urdu",
    "window": 500,
    "word_dropout": 0,
    "subwords": 0,
    "pooling": "max",
    "filters": 128,
    "single_filters": 0,
    "vectors": "word2vec",
}
_WORD_CNN_PRESETS = {
    "paper": _WORD_CNN,
    "baseline": _WORD_CNN | {"epochs": 50, "patience": 50, "optimiser": "rmsprop", "reads": "words"},
    "bag-of-words": _WORD_CNN | {"reads": "bag-of-words"},
}
_WORD_CNN_SEARCHES = {
    "optimisers": {"optimiser": "adam,sgd,rmsprop"},
    "hyperparameters": {
        "learning_rate": "0.0003,0.001,0.003,0.01",
        "batch_size": "16,32,64",
        "epochs": "10,20,50",
        "convolution_layers": "1,2",
        "filters": "64,128,256",
        "kernel_size": "1,3,5",
        "dense_layers": "1,2",
    },
}
_SIAMESE = _PLAIN | {"epochs": 20, "batch_size": 16, "pairs": "balanced", "loss": "squared", "naming": 0}
_SIAMESE |= {"cleaning": "tweets", "dropout": 0, "window": 60}
_WORDS = _SIAMESE | {"reads": "words", "word_dropout": 0, "subwords": 0, "style_size": 0, "vectors": "word2vec"}
_CHAOS = _PLAIN | {"alphabets": 1, "dense_size": 100}
_CGR_CNN = _CHAOS | {
    "epochs": 1000,
    "optimiser": "rmsprop",
    "learning_rate": 0.0001,
    "inputs": "grey",
    "filters": 16,
    "kernel_size": 7,
    "pooling": "max",
    "dropout": 0.3,
    "penalty": 0.01,
}
_RATES = "0.1,0.3,0.5,0.7,0.9"
_CGR_SEARCHES = {
    "dropout": {"dropout": _RATES, "second_dropout": _RATES},
    "filters-and-kernels": {"filters": "4,8,16,32", "kernel_size": "3,5,7,9"},
    "augmentations": {"augmentation": "none,move,restitch"},
}
_GENETIC = {"neighbour": "text", "errors": "counted", "mutation": 0.2, "scoring": "plain"}

KINDS = [
    Kind(
        "word-cnn",
        "Word CNN",
        "A convolutional network over word and character embeddings.",
        settings.WordCnnSettings,
        "verification.methods.word_cnn:WordCnn",
        _WORD_CNN_PRESETS,
        _CURVES,
        _WORD_CNN_SEARCHES,
        pace=7,
    ),
    Kind(
        "word-cnn-gan",
        "Word CNN with GANs",
        "The word CNN, with three GANs that add style vectors to its batches.",
        settings.WordCnnGanSettings,
        "verification.methods.word_cnn:WordCnnGan",
        _WORD_CNN_PRESETS,
        (*_CURVES, Chart("GAN losses", _PAIRS, "Epoch", _CONTEST)),
        _WORD_CNN_SEARCHES,
        pace=10,
    ),
    Kind(
        "siamese-lstm",
        "Siamese LSTM",
        "Twin LSTMs that learn whether two short texts share an author.",
        settings.SiameseLstmSettings,
        "verification.methods.siamese:Siamese",
        {"paper": _WORDS | {"units": 40}},
        _CURVES,
        pace=9,
    ),
    Kind(
        "siamese-cnn",
        "Siamese CNN",
        "Twin convolutions that learn whether two short texts share an author.",
        settings.SiameseCnnSettings,
        "verification.methods.siamese:Siamese",
        {"paper": _WORDS | {"filters": 20, "single_filters": 0, "vectors": "glove", "batch_size": 20, "epochs": 16}},
        _CURVES,
        pace=11,
    ),
    Kind(
        "siamese-cnn-lstm",
        "Siamese CNN-LSTM",
        "Twins of a convolution and then an LSTM, for pairs of short texts.",
        settings.SiameseCnnLstmSettings,
        "verification.methods.siamese:Siamese",
        {"paper": _WORDS | {"filters": 20, "single_filters": 0, "units": 40}},
        _CURVES,
        pace=13,
    ),
    Kind(
        "siamese-bert",
        "Siamese BERT",
        "Twins of a pretrained encoder that you name, frozen or fine-tuned.",
        settings.SiameseBertSettings,
        "verification.methods.bert:SiameseBert",
        {
            "paper": _SIAMESE | {"layers": 48, "learning_rate": 0.0001},
            "fine-tuned": {"tuning": "fine-tuned", "epochs": 3, "batch_size": 32, "learning_rate": 0.001},
        },
        _CURVES,
        pace=45,
    ),
    Kind(
        "cgr-cnn",
        "Chaos game CNN",
        "Draws each text as a chaos game image, and reads it with a convolutional network.",
        settings.CgrCnnSettings,
        "verification.methods.chaos:CgrCnn",
        {"paper": _CGR_CNN},
        _CURVES,
        _CGR_SEARCHES,
        pace=1.5,
    ),
    Kind(
        "cgr-cnn-gan",
        "Chaos game CNN with GANs",
        "The chaos game CNN, with more images from a DCGAN for each author.",
        settings.CgrCnnGanSettings,
        "verification.methods.chaos:CgrCnnGan",
        {"paper": _CGR_CNN | {"gan_learning_rate": 0.0002, "gan_epochs": 200, "gan_images": 30}},
        (*_CURVES, Chart("GAN losses", ("generator", "discriminator"), "Epoch, author after author", _CONTEST)),
        _CGR_SEARCHES,
        pace=9,
    ),
    Kind(
        "cgr-svd",
        "Chaos game SVD",
        "Chaos game images reduced by SVD, then the mean of ten small networks.",
        settings.CgrSvdSettings,
        "verification.methods.chaos:CgrSvd",
        {"paper": _CHAOS | {"epochs": 100, "refit": "always", "dropout": 0}},
        _CURVES,
        pace=2.5,
    ),
    Kind(
        "gefes",
        "GEFeS",
        "Evolves a mask over named features, for a nearest-neighbour match.",
        settings.GefesSettings,
        "verification.methods.genetic:Gefes",
        {"paper": _GENETIC},
        _evolution("Evaluations"),
        pace=0.5,
    ),
    Kind(
        "ghd",
        "Genetic heuristic",
        "Evolves many masks, and keeps the features that most of them use.",
        settings.GhdSettings,
        "verification.methods.genetic:Ghd",
        {"paper": _GENETIC | {"most_features": 1}},
        _evolution("Evolution"),
        pace=2.5,
    ),
]
