"""The reasons that come with an answer."""

from pydantic import BaseModel

# A text's place in `Explanation.known` or `.questioned`, then the first character and the one after the last.
Place = tuple[int, int, int]


class Habit(BaseModel):
    """`weight` is how far the model's raw log10 LR falls when the habit is taken out. Rates are per 1,000 words."""

    name: str
    weight: float
    known_rate: float
    questioned_rate: float
    population_rate: float | None
    in_known: list[Place]
    in_questioned: list[Place]


class Opinion(BaseModel):
    """Another method's answer on the same texts. `eer` is its error rate at these lengths."""

    title: str
    log10_lr: float
    finding: str
    strength: str
    eer: float
    disagrees: bool


class Forecast(BaseModel):
    """The median log10 LR of same-author and different-author trials with `times` this case's known text."""

    times: int
    known_words: int
    same: float
    different: float
    eer: float


class Stretch(BaseModel):
    """One passage of a long questioned text, answered alone. Its words are counted from 1."""

    first_word: int
    last_word: int
    opening: str
    log10_lr: float


class Explanation(BaseModel):
    """`known` and `questioned` are the texts as they were measured for the habits."""

    known: list[str]
    questioned: list[str]
    habits: list[Habit]
    opinions: list[Opinion]
    forecast: list[Forecast]
    strip: list[Stretch]
    # Where other methods, or parts of the text, point the other way.
    warnings: list[str]
