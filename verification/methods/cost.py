"""A rough guess at how long a run takes."""

import math

from verification.methods.kind import Recipe, Settings

# Loading, calibrating and testing.
_OTHER_SECONDS = 6
# The settings that the work grows in step with.
_FACTORS = ("convolution_layers", "alphabets", "layers", "evaluations", "runs")
# Small networks and sets still take some steps in each epoch.
_FEWEST_WORDS = 40_000


def _effort(settings: Settings) -> float:
    values = settings.model_dump()
    epochs = min(values.get("epochs", 1), 4 * values.get("patience", 1))
    filters = values.get("filters", 0) * values.get("kernel_size", 0) + values.get("single_filters", 0)
    width = 1 + filters / 200 + values.get("units", 0) / 64
    # Each step has a cost of its own, which small batches pay more often.
    steps = (1 + 32 / values.get("batch_size", 32)) * (2 if values.get("pairs") == "balanced" else 1)
    tuned = 30 if values.get("tuning") == "fine-tuned" else 1
    return epochs * width * steps * tuned * math.prod(values.get(name, 1) for name in _FACTORS)


def seconds(recipe: Recipe, words: int) -> float:
    """On two cores."""
    relative = _effort(recipe.settings) / _effort(recipe.kind.settings())
    return _OTHER_SECONDS + recipe.kind.pace * relative * max(words, _FEWEST_WORDS) / 100_000
