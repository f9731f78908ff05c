"""Where in a stream of messages the writer seems to change, and how often one writer's stream seems to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from verification.evidence.panel import Pair, Panel
from verification.methods.model import Floats
from verification.text.passages import LONGEST, Passage, divide
from verification.text.text import Text

# In words: the least and the most before a point, and the least after it.
FEWEST_BEFORE, _MOST_BEFORE = 800, 3000
FEWEST_AFTER = 300
# A change may last, or end as the owner returns. For each: the words after a point that are looked at, and what is
# added to its log10 LR. Anyone has an odd day, so a brief change must be plainer, and so must one in a single stretch.
# All were chosen on streams from the `reference` files.
_SPANS, _LONE = {1500: 0.0, 480: 0.3}, 0.15
# In tokens.
_STRETCH, _PIECE = 110, 150
_MOST_STRETCHES = 300


@dataclass(frozen=True)
class Stream:
    """Messages joined into stretches. A writer changes between messages, so none is divided."""

    stretches: list[Text]
    # The number of each stretch's first message.
    starts: list[int]

    @classmethod
    def of(cls, messages: Sequence[Text]) -> Stream:
        least = max(_STRETCH, sum(map(len, messages)) / _MOST_STRETCHES)
        starts, size = [0], 0
        for number, message in enumerate(messages):
            if size >= least:
                starts, size = [*starts, number], 0
            size += len(message)
        if size < _STRETCH and len(starts) > 1:
            starts.pop()
        ends = [*starts[1:], len(messages)]
        return cls(
            [_joined(messages[start:end]).cut(0, LONGEST) for start, end in zip(starts, ends, strict=True)], starts
        )

    @cached_property
    def words(self) -> Floats:
        """How many come before each stretch, and then how many there are."""
        return np.cumsum([0, *(len(each.words) for each in self.stretches)])

    @cached_property
    def points(self) -> list[int]:
        """The stretches with enough on both sides to ask whether a new writer begins there."""
        return np.flatnonzero((self.words >= FEWEST_BEFORE) & (self.words[-1] - self.words >= FEWEST_AFTER)).tolist()

    def before(self, point: int) -> list[Text]:
        return self.stretches[int(np.searchsorted(self.words, self.words[point] - _MOST_BEFORE)) : point]

    def after(self, point: int, words: int) -> list[Text]:
        return self.stretches[point : int(np.searchsorted(self.words, self.words[point] + words))]

    def steadiness(self, panel: Panel) -> Floats:
        """For each point, a raw score that is low where the writing after it departs from that before."""
        batches, allowances = list[list[Pair]](), []
        for point in self.points:
            known = [Passage(each, "", "") for each in self.before(point)]
            for words, allowance in _SPANS.items():
                after = self.after(point, words)
                # As a whole, and piece by piece: the two err differently.
                batches += [[(known, _joined(after))], [(known, piece) for piece in _pieces(after)]]
                allowances.append(allowance + _LONE * (len(after) == 1))
        means = np.reshape([scores.mean() for scores in panel.log10_lrs(batches)], (-1, 2)).mean(1)
        return (means + allowances).reshape(len(self.points), -1).min(1)


def _joined(texts: Sequence[Text]) -> Text:
    return texts[0] if len(texts) == 1 else Text("\n".join(each.string for each in texts))


def _pieces(texts: Sequence[Text]) -> list[Text]:
    return [piece for text in texts for piece in divide(text, max(1, round(len(text) / _PIECE)))]


@dataclass(frozen=True)
class Usual:
    """The lowest steadiness in each of many streams that one person wrote, and their mean length."""

    lowest: Floats
    words: float
    authors: int

    def false_alarms(self, steadiness: float, words: float) -> float:
        """The share of one-writer streams of this length that sink so low. One more stream is taken to."""
        lowest = np.sort(self.lowest)
        share = (int(np.sum(lowest <= steadiness)) + 1) / (len(lowest) + 1)
        # Beyond all that was seen, the tail is taken to thin no faster than it does at its end.
        tail = lowest[: max(6, len(lowest) // 10)]
        share *= math.exp(min(steadiness - tail[0], 0) / max(float(np.mean(tail[-1] - tail[:-1])), 0.2))
        # A longer stream has more chances.
        return float(1 - (1 - share) ** max(1, words / self.words))
