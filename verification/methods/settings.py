"""Each kind's settings. Forms, `--set` and `penmark models` are made from these."""

from typing import Literal

from pydantic import Field

from verification.methods.kind import Settings


class FusionSettings(Settings):
    ngrams: int = Field(8000, ge=100, le=50_000, title="N-grams", description="How many n-grams each view keeps.")
    common_words: int = Field(
        300, ge=10, le=2000, title="Common words", description="Words that stay readable in the masked view."
    )
    directions: int = Field(
        100, ge=1, le=1000, title="Directions", description="Directions of one author's own variation to damp."
    )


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
