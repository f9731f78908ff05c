"""What a timeline and a linking find. Light, so that a page can read them."""

from pydantic import BaseModel

# The false-alarm rate at which a change is called one.
ALARM = 0.05
MOST_LINKED = 150


class Point(BaseModel):
    """Some messages, answered against the writing before them. `message` is the first one's number, from 1."""

    message: int
    first_date: str
    last_date: str
    words: int
    opening: str
    kind: str
    log10_lr: float
    reason: str


class Timeline(BaseModel):
    messages: int
    words: int
    # The messages that were left out for want of a date.
    undated: int = 0
    points: list[Point] = []
    # Where a change is likeliest, if there is one.
    change: Point | None = None
    # The share of one-writer streams of this length that show as plain a change. Without it, `reason` says why.
    false_alarms: float | None = None
    reason: str = ""
    remedy: str = ""
    # What that share was measured on, and whether the change is plainer than any of those streams showed.
    streams: int = 0
    stream_words: int = 0
    authors: int = 0
    extrapolated: bool = False

    @property
    def alarm(self) -> bool:
        return self.false_alarms is not None and self.false_alarms <= ALARM


class Group(BaseModel):
    """Texts that may share a writer, by their places in the list, and the lowest log10 LR between any two."""

    members: list[int]
    mean: float
    weakest: float


class Links(BaseModel):
    """Each pair's log10 LR, or None where it was declined. `order` puts those that are alike side by side."""

    log10_lrs: list[list[float | None]]
    order: list[int]
    groups: list[Group]
    # How many pairs got each kind of answer, and each reason for less than a calibrated one.
    kinds: dict[str, int]
    reasons: dict[str, int]
    # How many pairs reach the ratio that makes a group, and how many would if no two shared a writer.
    strong: int
    by_chance: float | None
