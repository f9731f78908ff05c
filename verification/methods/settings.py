"""Each kind's settings. Forms, `--set` and `penmark models` are made from these."""

from typing import Literal

from pydantic import Field

from verification.methods.kind import Settings


class FusionSettings(Settings):
    views: Literal["all", "topic-blind"] = Field(
        "all", title="Views", description="Topic-blind keeps only the views that hide rarer words."
    )
    ngrams: int = Field(8000, ge=100, le=50_000, title="N-grams", description="How many n-grams each view keeps.")
    common_words: int = Field(
        300, ge=10, le=2000, title="Common words", description="Words that stay readable in the masked view."
    )
    directions: int = Field(
        100, ge=1, le=1000, title="Directions", description="Directions of one author's own variation to damp."
    )


class DeltaSettings(Settings):
    words: int = Field(1000, ge=1, le=10_000, title="Words", description="How many of the commonest tokens to count.")
    distance: Literal["cosine", "burrows"] = Field(
        "cosine", title="Distance", description="The angle between z-scores, or their mean absolute difference."
    )


class ImpostorsSettings(Settings):
    ngrams: int = Field(5000, ge=100, le=20_000, title="N-grams", description="How many character n-grams to keep.")
    rounds: int = Field(100, ge=1, le=1000, title="Rounds", description="Each takes a random half of the n-grams.")
    impostors: int = Field(25, ge=1, le=500, title="Impostors", description="Population texts in each round.")


class LambdaGSettings(Settings):
    order: int = Field(10, ge=1, le=12, title="Order", description="The longest n-gram of the grammar model.")
    discount: float = Field(0.75, ge=0.01, le=1, title="Discount", description="Kneser-Ney's, taken from each count.")
    samples: int = Field(30, ge=1, le=200, title="Samples", description="Population models to weigh against.")
    common_words: int = Field(300, ge=10, le=2000, title="Common words", description="Tokens that are not masked.")


class NgramSvmSettings(Settings):
    cost: float = Field(1.0, ge=0.001, le=1000, title="Cost", description="The price of a training error (C).")


class NetworkSettings(Settings):
    epochs: int = Field(20, ge=1, le=1000, title="Epochs", description="The most passes over the training text.")
    patience: int = Field(
        20, ge=1, le=1000, title="Patience", description="Stop after this many epochs without a better validation."
    )
    batch_size: int = Field(32, ge=2, le=1024, title="Batch size", description="Windows of text in each step.")
    learning_rate: float = Field(0.003, ge=1e-6, le=1, title="Learning rate", description="The largest step size.")
    optimiser: Literal["adam", "sgd", "rmsprop"] = Field(
        "adam", title="Optimiser", description="How the weights follow the gradient."
    )


class WordCnnSettings(NetworkSettings):
    word_dimensions: int = Field(100, ge=8, le=512, title="Word dimensions", description="Size of a word2vec vector.")
    window: int = Field(64, ge=8, le=1000, title="Window", description="Tokens in one training example.")
    convolution_layers: int = Field(1, ge=1, le=4, title="Convolution layers", description="Stacked before pooling.")
    filters: int = Field(128, ge=4, le=1024, title="Filters", description="Patterns that each layer looks for.")
    kernel_size: int = Field(3, ge=1, le=9, title="Kernel size", description="Tokens that one filter reads at once.")
    dense_layers: int = Field(1, ge=1, le=4, title="Dense layers", description="The last gives the style vector.")
    dropout: float = Field(0.3, ge=0, le=0.9, title="Dropout", description="Share of units silenced in training.")
