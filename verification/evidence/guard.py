"""How much to doubt that a population fits a case. No model has a say, so it is the same for every kind.

Against a population of another kind, all that the case's genre has in common looks personal, and any two
of its texts match. It shows as texts that depart from the population together, more than one of its own
authors' texts do. Where only one side is of another kind, a true author would be ruled out instead.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit, log_expit

from verification.evaluation.splits import Split
from verification.evidence.profile import Profile
from verification.methods.model import Floats, Pairs, to_fit
from verification.storage import State
from verification.text.passages import SHORTEST, Passage, by_author, by_work, divide, spread
from verification.text.text import Text

# Written by benchmarks/fit_guard.py.
FITTED = Path(__file__).with_suffix(".json")
# Which texts are of another kind than the population.
MISFITS = ("both", "known", "questioned")

_MOST_PARTS = 5
_MOST_KNOWN = 8
_USUAL_SETS = 40

Case = tuple[Sequence[Passage], Sequence[Text]]


@cache
def _weights() -> Floats:
    return np.array(json.loads(FITTED.read_text()))


def self_pairs(known: Sequence[Passage]) -> list[tuple[list[Text], Text]]:
    """Known texts against the rest of them. None where there is too little to split."""
    if len(known) == 1:
        if len(known[0].text) < 2 * SHORTEST:
            return []
        first, second = divide(known[0].text, 2)
        return [([first], second), ([second], first)]
    parts = [(passage, work) for work in by_work(known) for passage in work]
    return [([each.text for each in known if each not in work], one.text) for one, work in spread(parts, _MOST_PARTS)]


@dataclass(frozen=True)
class Guard:
    """A profile for each fold of the authors, and what the authors that it never saw usually measure."""

    profiles: list[Profile]
    usual: Floats

    @classmethod
    def fit(cls, splits: Sequence[Split]) -> Guard:
        profiles, within, across = [], list[Floats](), list[Floats]()
        for kept, held in splits:
            profile = Profile.fit([each.text for each in to_fit(kept)], frozenset(by_author(kept)))
            authors = [
                ([passage for work in by_work(own) for passage in work], max(1, len(own) // _MOST_PARTS))
                for own in by_author(held).values()
            ]
            mixed = spread([own[first::count] for own, count in authors for first in range(count)], _USUAL_SETS)
            runs = [own[first * _MOST_PARTS :][:_MOST_PARTS] for own, count in authors for first in range(count)]
            # Known texts are often parts of one work, and nobody says so. The questioned text is from another.
            as_given = [
                [replace(each, work=str(number)) for number, each in enumerate(known)]
                for known in (*mixed[::2], *spread(runs, _USUAL_SETS)[::2])
            ]
            for rows, sets in ((within, as_given), (across, mixed)):
                if pairs := [pair for known in sets for pair in self_pairs(known)]:
                    rows.append(profile.measure(Pairs.of(pairs)))
            profiles.append(profile)
        return cls(profiles, np.array([np.vstack(rows).mean(0) for rows in (within, across)]))

    def profile_without(self, authors: frozenset[str]) -> Profile:
        return min(self.profiles, key=lambda profile: len(profile.seen & authors))

    def signs(self, cases: Sequence[Case], profile: Profile) -> list[Floats | None]:
        """For each case of known passages and questioned parts. None where the known text is too short to tell."""
        tests = cache(self_pairs)
        # The measures grow with the known text, and `usual` is for a few passages.
        cases = [(spread(known, _MOST_KNOWN), parts) for known, parts in cases]
        batches = [
            (tests(tuple(known)), [([each.text for each in known], part) for part in spread(parts, _MOST_PARTS)])
            for known, parts in cases
        ]
        measured = Pairs.in_batches(profile.measure, [batch for both in batches for batch in both])
        found: list[Floats | None] = []
        for within, across in zip(measured[::2], measured[1::2], strict=True):
            sides = [
                each.mean(0) - usual for each, usual in zip((within, across), self.usual, strict=True) if len(each)
            ]
            found.append(np.concatenate([*sides, np.minimum(*sides)]) if len(within) else None)
        return found

    def state(self) -> State:
        return {"profiles": [profile.state() for profile in self.profiles], "usual": self.usual}

    @classmethod
    def restore(cls, state: State) -> Guard:
        return cls([Profile.restore(each) for each in state["profiles"]], state["usual"])


def doubt(signs: Floats, weights: Floats | None = None) -> tuple[float, str]:
    """The probability of a misfit, and the likeliest of `MISFITS`."""
    both, known, questioned, one_side_only = (_weights() if weights is None else weights) @ np.append(signs, 1)
    misfit = "both" if one_side_only < 0 else "known" if known > questioned else "questioned"
    # An unusual writer stands out as one side of another kind does, but then the two sides agree.
    one_side = np.logaddexp(known, questioned) + log_expit(one_side_only)
    return float(expit(np.logaddexp(both, one_side))), misfit


def blend(calibrated: float, screened: float, doubt: float) -> float:
    """The two log10 LRs mixed as probabilities. A doubt of 1 in N keeps the LR to about 2N, either way."""
    same, different = (
        (1 - doubt) * expit(sign * calibrated * np.log(10)) + doubt * expit(sign * screened * np.log(10))
        for sign in (1, -1)
    )
    return float(np.log10((same + 1e-30) / (different + 1e-30)))
