"""Rows to records, for CSV, workbooks and JSON alike."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from verification.errors import InputError
from verification.intake import columns, dates, notices, quoting
from verification.intake.columns import Columns
from verification.intake.records import Exclusion, Record, Unsettled
from verification.intake.source import Source

# How far down a header may stand.
TITLE_ROWS = 50

_OUTGOING = ("sent", "outgoing", "out", "outbox", "2", "true", "gesendet", "enviado", "envoyé", "saliente")
_ADDRESS = re.compile(r"(?:(?P<name>[^<>@]{0,200})<)?(?P<address>[^\s<>@]+@[^\s<>@]+\.\w+)>?")


class Row(NamedTuple):
    place: str
    line: int
    cells: Sequence[str]


Rows = Callable[[], Iterator[Row]]


class Header(NamedTuple):
    """A row that may be the header. The likelier one compares greater."""

    # It has the column that the user named.
    chosen: bool
    # It has a header for the text, among others.
    worded: bool
    roles: int
    # It is as wide as the rows below, whatever it says.
    regular: bool
    # It is one cell that says "Text". So might a title, which is why this counts last.
    alone: bool
    # Its index below zero, so that the first wins a tie.
    height: int
    cells: Sequence[str]


def header_among(rows: Iterable[Row], chosen: str | None) -> Header | None:
    top = [row.cells for row in islice(rows, TITLE_ROWS)]
    widths = [sum(bool(cell.strip()) for cell in cells) for cells in top]

    def judged(index: int) -> Header:
        cells, wide = top[index], widths[index] > 1
        roles, worded = columns.roles_in(cells), any(map(columns.is_text, cells))
        below = [later for later in range(index + 1, len(top)) if widths[later]][:5]
        regular = all(len(top[each]) == len(cells) and widths[each] <= widths[index] + 1 for each in below)
        # In the middle of a table, one cell that says "message" is a value.
        credible = wide and (roles > 1 or not index or widths[index - 1] < widths[index])
        named = any(columns.same(cell, chosen) for cell in cells) if chosen else False
        regular = wide and regular and bool(below)
        return Header(named, credible and worded, roles * credible, regular, worded and not wide, -index, cells)

    return max((judged(index) for index, width in enumerate(widths) if width), default=None)


def below_header(source: Source, rows: Rows, header: Header) -> Iterator[Record]:
    def body() -> Iterator[Row]:
        if source.choices.headless:
            return (row for row in islice(rows(), -header.height, None) if any(row.cells))
        # Exports that were joined repeat their header.
        return (row for row in islice(rows(), 1 - header.height, None) if row.cells != header.cells and any(row.cells))

    yield from records(source, header.cells, body, [row.cells for row in islice(body(), 50)])


def records(source: Source, header: Sequence[str], rows: Rows, examples: Sequence[Sequence[str]]) -> Iterator[Record]:
    at = columns.settle(header, examples, source.choices.columns)
    stamps = (_cell(row, at.date) for row in rows() if _cell(row, at.text)) if at.date is not None else ()
    order = dates.order_of(stamps, source.choices.order)
    # Discord's two kinds of CSV.
    chat = {"attachments", "reactions"} <= set(map(columns.plain, header)) or "Contents" in header[2:3]
    for row in rows():
        if not (whole := row.cells[at.text] if at.text < len(row.cells) else "").strip():
            continue
        record = Record(whole.replace("\r\n", "\n"), place=row.place, line=row.line, genre="chat" if chat else None)
        try:
            record.date = _date(row, at, order)
        except InputError as error:
            if source.choices.order != "none":
                named = {name.strip(): "" for name in header if name.strip()}
                roles = {role: getattr(at, role) for role in ("text", "author")}
                guess = {role: header[place].strip() for role, place in roles.items() if place is not None}
                raise Unsettled(f"{row.place}: {error}", "columns", columns=named, guess=guess) from None
        if _cell(row, at.direction).casefold() not in _OUTGOING:
            _name(record, _cell(row, at.author), _cell(row, at.account))
        record.exclusions = _exclusions(record.whole, source.choices.genre, chat)
        yield record


def _cell(row: Row, place: int | None) -> str:
    return row.cells[place].strip() if place is not None and place < len(row.cells) else ""


def _date(row: Row, at: Columns, order: str) -> str | None:
    day, time = _cell(row, at.date), _cell(row, at.time)
    if at.time is None and re.fullmatch(r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?", day):
        return None
    date = dates.parse(day, order)
    if date and len(date) in (10, 19) and date[10:] in ("", "T00:00:00") and re.match(r"\D{0,4}\d\d?[:.h]\d\d", time):
        return dates.parse(f"{date[:10]} {time}", order)
    return date


def _name(record: Record, author: str, account: str) -> None:
    if addressed := _ADDRESS.fullmatch(author[:400]):
        record.author, record.alias = addressed["address"].lower(), (addressed["name"] or "").strip(' "')
    else:
        record.author, record.account = author or None, f"table:{account}/{author}" if account else None


def _exclusions(whole: str, genre: str | None, chat: bool) -> list[Exclusion]:
    found = notices.whole(whole) or notices.retweet(whole)
    return found or quoting.in_prose(whole, notices.arrowed(whole) if chat else (), genre)
