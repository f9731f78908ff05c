"""Where in a stream of messages the writer seems to change, and how often one writer's stream seems to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from verification.evidence.panel import Pair, Panel
from verification.methods.model import Floats
from verification.text.passages import LONGEST, Passage, divide, spread
from verification.text.text import Text

# In words: the least and the most before a point, and the least after it.
FEWEST_BEFORE, _MOST_BEFORE = 800, 3000
FEWEST_AFTER = 300
# A change may last, or end as the owner returns. For each: the words after a point that are looked at, and its share
# of the false alarms. The brief one gets little, since anyone has an odd day.
_SPANS, _SHARES = (1500, 480), (0.85, 0.15)
# In tokens.
_STRETCH, _PIECE = 110, 150
_MOST_STRETCHES = 300
_MOST_OWN = 8
# Fitted to streams from the `reference` files. The weights are of the text after a point as
# a whole, of its pieces, and of the text before against itself: from a steady writer, a departure means more.
_WEIGHTS, _OWN_WEIGHT = (0.7, 0.3), -0.28


@dataclass(frozen=True)
class Stream:
    """Messages joined into stretches. A writer changes between messages, so none is divided."""

    stretches: list[Text]
    # The number of each stretch's first message.
    starts: list[int]

    @classmethod
    def of(cls, messages: Sequence[Text]) -> "Stream":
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
        """For each point and span, a raw score that is low where the writing after it departs from that before."""
        batches: list[list[Pair]] = []
        for point in self.points:
            known = [Passage(each, "", "") for each in self.before(point)]
            own: list[Pair] = [
                ([each for each in known if each is not one] or known, piece)
                for one in spread(known, _MOST_OWN)
                for piece in _pieces([one.text])
            ]
            batches.append(own)
            for after in (self.after(point, words) for words in _SPANS):
                batches += [[(known, _joined(after))], [(known, piece) for piece in _pieces(after)]]
        means = np.array([scores.mean() for scores in panel.log10_lrs(batches)]).reshape(len(self.points), -1)
        return means[:, 1:].reshape(len(means), -1, 2) @ _WEIGHTS + _OWN_WEIGHT * means[:, :1]


def _joined(texts: Sequence[Text]) -> Text:
    return texts[0] if len(texts) == 1 else Text("\n".join(each.string for each in texts))


def _pieces(texts: Sequence[Text]) -> list[Text]:
    return [piece for text in texts for piece in divide(text, max(1, round(len(text) / _PIECE)))]


@dataclass(frozen=True)
class Usual:
    """For each of many streams that one person wrote, the lowest steadiness in each span. And their mean length."""

    lowest: Floats
    words: float
    authors: int

    def false_alarms(self, steadiness: Floats, words: float) -> Floats:
        """For each span: the share of one-writer streams of this length with as plain a change, of either span."""
        shares = np.array([_share(np.sort(own), low) for own, low in zip(self.lowest.T, steadiness, strict=True)])
        # A longer stream has more chances.
        return (1 - (1 - shares) ** max(1, words / self.words)) / _SHARES


def _share(lowest: Floats, steadiness: float) -> float:
    """That sink so low. One more stream is taken to."""
    share = (int(np.sum(lowest <= steadiness)) + 1) / (len(lowest) + 1)
    # Beyond all that was seen, the tail is taken to thin no faster than it does at its end.
    tail = lowest[: max(6, len(lowest) // 10)]
    return share * math.exp(min(steadiness - tail[0], 0) / max(float(np.mean(tail[-1] - tail[:-1])), 0.2))
