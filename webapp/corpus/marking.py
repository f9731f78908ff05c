"""A document's text laid out for its page: message by message, with each exclusion marked."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from verification.intake.records import Exclusion
from webapp.corpus.models import Extraction, Message

# In characters.
PAGE = 100_000


class Piece(NamedTuple):
    at: int
    text: str
    exclusion: Exclusion | None


class Block(NamedTuple):
    number: int
    message: Message
    pieces: list[Piece]


def blocks(extraction: Extraction, exclusions: Sequence[Exclusion], start: int) -> list[Block]:
    """One page of the text, from the character `start`."""
    found, ends, starts = [], [each.end for each in exclusions], [each.start for each in exclusions]
    for number, (message, text) in enumerate(extraction.texts()):
        at, end = max(message.start, start), min(message.start + len(text), start + PAGE)
        if at >= end:
            continue
        pieces = []
        for each in exclusions[bisect_right(ends, at) : bisect_left(starts, end)]:
            first, last = max(each.start, at), min(each.end, end)
            pieces += [Piece(at, extraction.text[at:first], None), Piece(first, extraction.text[first:last], each)]
            at = last
        pieces.append(Piece(at, extraction.text[at:end], None))
        found.append(Block(number, message, [piece for piece in pieces if piece.text]))
    return found
