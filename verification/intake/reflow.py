"""From a PDF's lines back to running text, without page headers, footers and numbers."""

import re
from collections import Counter
from itertools import pairwise, takewhile
from statistics import median
from typing import NamedTuple

from verification.intake import phrases, quoting, signatures
from verification.intake.lines import Lines
from verification.intake.phrases import either, pattern
from verification.intake.records import Draft, Reason

# pdfium's mark for a hyphen at the end of a line, whose two halves it joins.
_BROKEN = "\ufffe"
_EDGE_LINES = 3
# In points. Word processors begin a page's body further in.
_MARGIN = 44
_PAGE = either(phrases.PAGE)
_PAGE_NUMBER = rf"\W*(?:{_PAGE}\W+)?\d{{1,3}}(?:(?:\s?/\s?| {_PAGE} )\d{{1,4}})?[ )\]–—-]*"
_WITH_PAGE_NUMBER = rf".*[|·•–—-] {_PAGE} \d{{1,3}}(?: {_PAGE} \d{{1,4}})?"
_UNSPACED = re.compile("[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]")


class Line(NamedTuple):
    """In points, upward from the foot of the page."""

    text: str
    top: float
    bottom: float
    height: float
    width: float
    # From the nearer of the page's head and foot.
    inset: float


def running_text(pages: list[list[Line]], keep_lines: bool) -> Draft:
    counts = Counter(shape for page in pages for shape in {_shape(page[n]) for edge in _edges(page) for n in edge})
    rows = [
        (line, number in furniture)
        for page in pages
        for furniture in [_furniture(page, counts, len(pages))]
        for number, line in enumerate(page)
    ]
    body = [line for line, furniture in rows if not furniture]
    layout, draft = _Layout(body), Draft()
    lines, number, heading_ends = Lines("\n".join(line.text for line in body)), 0, 0
    for line, furniture in rows:
        if furniture:
            draft.add(f"{line.text.replace(_BROKEN, '-')} ", Reason.PAGE)
            continue
        # A printed mail's heading is known by its lines.
        if fields := quoting.heading(lines, number):
            heading_ends = max(heading_ends, fields.end)
        number += 1
        text, gap = line.text, "\n"
        if number < len(body) and not keep_lines and number > heading_ends:
            gap = layout.gap(line, body[number])
            if not gap and text[-1] in f"-{_BROKEN}":
                text = text[:-1] + layout.hyphen(text[:-1], body[number].text)
        draft.add(layout.mended(text) + gap)
    return draft


def _edges(page: list[Line]) -> list[list[int]]:
    """The highest lines and the lowest, each from the outside in. A header may be drawn after the body."""
    downward = sorted(range(len(page)), key=lambda number: -page[number].top)
    return [downward[:_EDGE_LINES], downward[::-1][:_EDGE_LINES]]


def _shape(line: Line) -> str:
    return re.sub(r"\d+", "0", line.text)


def _furniture(page: list[Line], counts: Counter[str], pages: int) -> set[int]:
    """The lines at a page's edges that are its number, repeat on other pages, or are set in its margin."""
    marked, usual = set[int](), median([line.height for line in page if line.inset >= _MARGIN] or [0])

    def is_furniture(line: Line) -> bool:
        numbered = pattern(_PAGE_NUMBER).fullmatch(line.text[:60]) or pattern(_WITH_PAGE_NUMBER).fullmatch(line.text)
        letterhead = signatures.is_contact_line(line.text)
        small = line.inset < _MARGIN and (line.height < 0.85 * usual or letterhead)
        return bool(numbered or counts[_shape(line)] >= max(2, pages / 3) or small)

    for edge in _edges(page):
        marked.update(takewhile(lambda number: is_furniture(page[number]), edge))
    # The same page twice has no header.
    return marked if len(marked) < len(page) or (len(page) < 3 and pages > 1) else set()


class _Layout:
    """What the whole document says about each line's end."""

    def __init__(self, body: list[Line]) -> None:
        widths = sorted(line.width for line in body if _BROKEN not in line.text) or [0]
        # No column is narrower than this, so a note of short lines keeps them.
        self.width = max(widths[len(widths) * 9 // 10], 170)
        gaps = [above.bottom - below.top for above, below in pairwise(body) if above.top > below.top]
        self.leading = median(gaps or [0])
        unbroken = re.sub(rf"\w{{0,40}}{_BROKEN}\w*", "", " ".join(line.text for line in body).lower())
        self.words = set(re.findall(r"\w+(?:-\w+)*", unbroken))

    def gap(self, line: Line, after: Line) -> str:
        """The writer ended a line if the next word would have fitted on it, or a space was left below."""
        text, following = line.text, after.text.lstrip()
        if following.startswith((">", "•", "- ", "From:")) or text.startswith(">"):
            return "\n"
        if re.search(rf"\w[-{_BROKEN}]$", text[-2:]):
            return ""
        if line.bottom - after.top > self.leading + line.height / 3:
            return "\n"
        unspaced = _UNSPACED.match(text[-1]) and _UNSPACED.match(following)
        letter = after.width / len(following) if _BROKEN not in following else line.height / 2
        width = len(text.rpartition(_BROKEN)[2]) * letter if _BROKEN in text else line.width
        needed = width + letter * (2 if unspaced else len(following.split()[0]) + 1)
        going_on = following[0].islower() and text[-1] not in ".!?:"
        return "\n" if needed < self.width * (0.7 if going_on else 0.95) else "" if unspaced else " "

    def mended(self, text: str) -> str:
        parts = text.split(_BROKEN)
        return parts[0] + "".join(self.hyphen(before, after) + after for before, after in pairwise(parts))

    def hyphen(self, before: str, after: str) -> str:
        """A hyphen at a line's end, if it was typed. The rest of the document is the only dictionary."""
        left, right = re.split(r"\W", before[-40:])[-1].lower(), re.split(r"\W", after[:40])[0]
        if left + right.lower() in self.words:
            return ""
        typed = f"{left}-{right}".lower() in self.words or pattern(either(phrases.HYPHENATED)).fullmatch(left)
        both_words = min(len(left), len(right)) > 3 and {left, right} <= self.words
        return "-" if typed or both_words or not (left.isalpha() and right[:1].islower()) else ""
