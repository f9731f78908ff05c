"""The classic kinds' settings. Forms, `--set` and `penmark models` are made from these."""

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
