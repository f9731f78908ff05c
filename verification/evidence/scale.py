"""The ENFSI verbal scale, and the sentences made from it."""

from dataclasses import dataclass

# Each grade runs from its likelihood ratio up to the next one's.
GRADES = {
    2: "weak",
    10: "moderate",
    100: "moderately strong",
    1_000: "strong",
    10_000: "very strong",
    1_000_000: "extremely strong",
}
SCREENING_LIMIT = 1.0


@dataclass(frozen=True)
class Wording:
    finding: str
    strength: str
    times: str


def word(log10_lr: float) -> Wording:
    ratio = 10 ** abs(log10_lr)
    # An LR that was cut off at a grade's edge has not earned the grade above it.
    strength = [grade for least, grade in GRADES.items() if ratio > least * (1 + 1e-9)]
    rounded = float(f"{ratio:.2g}")
    times = f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:g}"
    if not strength:
        return Wording("inconclusive", "", times)
    return Wording("same" if log10_lr > 0 else "different", strength[-1], times)


def propositions(candidate: str) -> tuple[str, str]:
    return f"{candidate} wrote the questioned text", "someone else wrote it"


def sentence(log10_lr: float, candidate: str) -> str:
    """Says how likely the writing is under each proposition, and never how likely a proposition is."""
    wording = word(log10_lr)
    same, different = propositions(candidate)
    if wording.finding == "inconclusive":
        return f"The writing supports neither side: it is about as likely if {same} as if {different}."
    if wording.finding == "different":
        same, different = "someone else wrote the questioned text", f"{candidate} wrote it"
    return (
        f"The writing gives {wording.strength} support for {'the same' if log10_lr > 0 else 'a different'} author: "
        f"it is about {wording.times} times more likely if {same} than if {different}."
    )
