"""What is asked, and what comes back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field

from verification.evidence import scale
from verification.evidence.explanation import Explanation
from verification.evidence.validation import Validation

NONE_OF_THESE_PRIOR = 0.5


@dataclass(frozen=True)
class Candidate:
    known: tuple[str, ...]
    name: str = "the known author"
    # The genres of the known texts, where they are declared.
    genres: frozenset[str] = frozenset()
    # What the candidate may be called in the population.
    aliases: frozenset[str] = frozenset()

    @classmethod
    def of(cls, known: Iterable[str], name: str, genres: Iterable[str], aliases: Iterable[str]) -> Candidate:
        return cls(tuple(known), name, frozenset(genres), frozenset(aliases))


@dataclass(frozen=True)
class Question:
    candidate: Candidate
    questioned: str
    genre: str | None = None


class Answer(BaseModel):
    """`reason` and `remedy` say why it is no more than it is. `checks` say what changed the computation."""

    kind: Literal["calibrated", "screening", "declined"]
    candidate: str
    log10_lr: float = 0.0
    finding: str = "declined"
    strength: str = ""
    sentence: str
    propositions: tuple[str, str]
    limits: tuple[float, float] = (0.0, 0.0)
    reason: str = ""
    remedy: str = ""
    checks: list[str] = []
    known_words: int = 0
    questioned_words: int = 0
    validation: Validation | None = None
    explanation: Explanation | None = None
    # Orders candidates whose LRs stop at the same bound. It is unguarded, so it is never written out.
    tie_break: float = Field(default=0.0, exclude=True, repr=False)

    @classmethod
    def declined(cls, candidate: str, reason: str, remedy: str) -> Answer:
        return cls(
            kind="declined",
            candidate=candidate,
            sentence=f"Declined. {reason}",
            propositions=scale.propositions(candidate),
            reason=reason,
            remedy=remedy,
        )

    @property
    def value(self) -> float:
        return pan_value(self.log10_lr)

    def false_lead(self, tried: int) -> float | None:
        return self.validation.false_lead(self.log10_lr, tried) if self.validation and self.log10_lr > 0 else None


class Lead(BaseModel):
    """Several candidates' answers as a ranking. `order` and `probabilities` refer to their places in the list."""

    order: list[int]
    # The chance that as many innocent candidates would yield an LR as high as the best, where that is above 1.
    false_lead: float | None = None
    probabilities: list[float] | None = None
    none_of_these: float | None = None
    prior: float = NONE_OF_THESE_PRIOR

    @classmethod
    def of(cls, answers: Sequence[Answer]) -> Lead:
        ranks = [(each.kind != "declined", each.log10_lr, each.tie_break) for each in answers]
        order = sorted(range(len(answers)), key=ranks.__getitem__, reverse=True)
        false_lead = answers[order[0]].false_lead(len(answers))
        if any(answer.kind != "calibrated" for answer in answers):
            return cls(order=order, false_lead=false_lead)
        *probabilities, none_of_these = posterior(answers, len(answers))
        return cls(order=order, false_lead=false_lead, probabilities=probabilities, none_of_these=none_of_these)

    def standing(self, place: int) -> tuple[int, float | None]:
        """A candidate's rank and probability. One who was tried alone has no probability."""
        return self.order.index(place) + 1, self.probabilities[place] if self.probabilities and self.order[1:] else None


def posterior(answers: Sequence[Answer], candidates: int) -> list[float]:
    """Each candidate's probability, then that of none of them. The candidates share the rest of the prior evenly."""
    weights = [10**answer.log10_lr * (1 - NONE_OF_THESE_PRIOR) / candidates for answer in answers]
    weights.append(NONE_OF_THESE_PRIOR)
    return [weight / sum(weights) for weight in weights]


def pan_value(log10_lr: float) -> float:
    """PAN's score: the LR mapped to [0, 1]."""
    return 1 / (1 + 10**-log10_lr)
