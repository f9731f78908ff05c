"""What a reader makes of a file: each writer's text, with what is not their own marked in it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from verification.errors import InputError


class Reason(StrEnum):
    QUOTED = "Quoted text"
    FORWARDED = "Forwarded text"
    SIGNATURE = "Signature block"
    FOOTER = "Legal footer"
    BOILERPLATE = "Repeats across messages"
    AUTOMATIC = "Automatic message"
    NOTICE = "System notice"
    PLACEHOLDER = "Placeholder"
    HEADER = "Header"
    PAGE = "Page header or footer"
    NAVIGATION = "Navigation"
    COMMENT = "Comment"
    DELETED = "Deleted or replaced"


class Exclusion(NamedTuple):
    """From `start` up to `end`, in code points."""

    start: int
    end: int
    reason: str


@dataclass(slots=True)
class Record:
    """A message, or a file that is one text. Its `whole` keeps what is excluded, so that it can be restored."""

    whole: str
    author: str | None = None
    # ISO 8601, as exact as the file gives it.
    date: str | None = None
    exclusions: Sequence[Exclusion] = ()
    # Where the format implies one.
    genre: str | None = None
    # Where a message stands in its file. Empty for a file that is one text.
    place: str = ""
    # The line at or shortly before that place.
    line: int = 1
    # The service's own id for the writer, since names change and need not be unique.
    account: str | None = None
    # What else the file calls the writer.
    alias: str = ""

    @property
    def text(self) -> str:
        return without(self.whole, self.exclusions)


@dataclass(frozen=True)
class Refusal:
    """A file, or a part of one, that was left out."""

    path: str
    cause: str
    # What the user can supply to have it read: see `Unsettled`.
    needs: dict[str, Any] = field(default_factory=dict)
    # The number of the file that was given, which may be a zip around this one.
    exhibit: int = 0
    # Whether the rest of the file was read.
    partial: bool = False

    def __str__(self) -> str:
        return f"{self.path}: {self.cause}"


class Unsettled(InputError):
    """A file that can be read once the user gives one of `Choices`: its `order`, `columns` or `transcription`."""

    def __init__(self, cause: str, choice: str, **details: Any) -> None:
        super().__init__(cause)
        self.needs = {"choice": choice, **details}


def scan(what: str) -> Unsettled:
    cause = f"{what}. Type a transcription that keeps every spelling and sign: character recognition changes them"
    return Unsettled(cause, "transcription")


def all_of(text: str, reason: str | None) -> list[Exclusion]:
    return [Exclusion(0, len(text), reason)] if reason and text else []


def settled(exclusions: Iterable[Exclusion]) -> list[Exclusion]:
    """In order, and with no overlap."""
    found, reached = [], 0
    for start, end, reason in sorted(exclusions, key=lambda each: (each[0], -each[1])):
        if end > max(start, reached):
            found.append(Exclusion(max(start, reached), end, reason))
            reached = end
    return found


def pieces(whole: str, exclusions: Iterable[Exclusion]) -> Iterator[tuple[str, str | None]]:
    """All of the text, each piece with the reason that it is excluded for."""
    reached = 0
    for start, end, reason in settled(exclusions):
        yield whole[reached:start], None
        yield whole[start:end], reason
        reached = end
    yield whole[reached:], None


def without(whole: str, exclusions: Sequence[Exclusion]) -> str:
    """Where a cut leaves two gaps side by side the wider stays, so that it adds no spacing to the writer's own."""
    if not exclusions:
        return whole
    kept, gap = list[str](), ""
    for piece, reason in pieces(whole, exclusions):
        if reason:
            continue
        words = piece.strip()
        gap = max(gap, piece[: len(piece) - len(piece.lstrip())], key=lambda each: (each.count("\n"), bool(each)))
        if words:
            kept += [gap, words] if kept else [words]
            gap = piece[len(piece.rstrip()) :]
    return "".join(kept)


class Draft:
    """A text and its exclusions, put together piece by piece."""

    def __init__(self, parts: Iterable[tuple[str, str | None]] = ()) -> None:
        self.parts: list[str] = []
        self.length = 0
        self.exclusions: list[Exclusion] = []
        for text, reason in parts:
            self.add(text, reason)

    def add(self, text: str, reason: str | None = None) -> None:
        if not text:
            return
        start, self.length = self.length, self.length + len(text)
        self.parts.append(text)
        if reason:
            if self.exclusions and self.exclusions[-1][1:] == (start, reason):
                start = self.exclusions.pop().start
            self.exclusions.append(Exclusion(start, self.length, reason))

    def extend(self, other: Draft | Record) -> None:
        for text, reason in pieces(other.whole, other.exclusions):
            self.add(text, reason)

    @property
    def whole(self) -> str:
        return "".join(self.parts)
