"""A text's lines, each with the reason that it is excluded for. The rules for mail work on these."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby

from verification.intake.records import Exclusion, settled


class Lines:
    def __init__(self, text: str, given: Iterable[Exclusion] = ()) -> None:
        self.text = text
        self.raw = text.split("\n")
        self.bare = [line.strip(" \t\xa0\ufeff\u200b") for line in self.raw]
        self.starts = [0, *accumulate(len(line) + 1 for line in self.raw)]
        self.given = settled(given)
        self.reasons: list[str | None] = [None] * len(self.raw)
        self.added: set[int] = set()
        number = 0
        for start, end, reason in self.given:
            while self.starts[number] < start:
                number += 1
            while number < len(self) and self.starts[number] + len(self.raw[number].rstrip()) <= end:
                self.reasons[number] = reason
                number += 1

    def __len__(self) -> int:
        return len(self.raw)

    def mark(self, numbers: Iterable[int], reason: str) -> None:
        for number in numbers:
            if not self.reasons[number]:
                self.reasons[number] = reason
                self.added.add(number)

    def own(self) -> list[int]:
        """The lines that have words, and are still taken to be the writer's."""
        return [number for number, line in enumerate(self.bare) if line and not self.reasons[number]]

    def next_after(self, number: int) -> int | None:
        return next((later for later in range(number + 1, len(self)) if self.bare[later]), None)

    def paragraphs(self) -> Iterator[list[int]]:
        for _, numbers in groupby(enumerate(self.own()), lambda pair: pair[1] - pair[0]):
            yield [number for _, number in numbers]

    def exclusions(self) -> list[Exclusion]:
        found = list(self.given)
        filled = (number for number, line in enumerate(self.bare) if line)
        for reason, run in groupby(filled, lambda number: number in self.added and self.reasons[number]):
            if reason:
                numbers = list(run)
                found.append(Exclusion(self.starts[numbers[0]], self.starts[numbers[-1] + 1] - 1, reason))
        joined: list[Exclusion] = []
        for each in settled(found):
            # A quotation and the line that introduces it are one passage.
            if joined and joined[-1].reason == each.reason and not self.text[joined[-1].end : each.start].strip():
                each = each._replace(start=joined.pop().start)
            joined.append(each)
        return joined
