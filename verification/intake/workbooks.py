"""Excel and OpenDocument workbooks. Every visible sheet that has a column of text is read."""

import io
import re
from collections.abc import Iterator
from datetime import date, time
from functools import partial
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from verification.errors import InputError
from verification.intake import archives, limits, tables
from verification.intake.source import Found, Source
from verification.intake.tables import Row

_REFERENCE = re.compile(rb"""\br=["']([A-Za-z]{0,7})(\d{1,12})["']""")


def read(source: Source) -> Found:
    content = source.content()
    if content.startswith(b"PK"):
        _check_size(source)
    chosen = source.choices.columns.get("text")
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [each.name for each in workbook.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        unread, read_any = [], False
        for name in names:
            rows = partial(_rows, workbook.get_sheet_by_name(name, load_merged_cells=False), len(names) > 1)
            header = tables.header_among(rows(), chosen)
            if header and (header.chosen or header.worded):
                read_any = True
                yield from tables.below_header(source, rows, header)
            elif header:
                unread.append((header, name, rows))
        if unread and not read_any:
            # The likeliest sheet is read if it is one column of texts, and else its columns are asked about.
            header, _, rows = unread.pop(max(range(len(unread)), key=lambda place: unread[place][0][:-1]))
            yield from tables.below_header(source, rows, header)
        for header, name, _ in unread:
            if header.regular or header.alone:
                yield source.gap(f"sheet {name}", "no header says which column holds the text. Save it by itself")
    except PasswordError:
        raise InputError(archives.LOCKED) from None
    except CalamineError:
        raise InputError(archives.DAMAGED) from None


def _check_size(source: Source) -> None:
    """calamine fills the whole rectangle of a sheet, so one far cell could take all memory and end the process."""
    with archives.opened(source) as package:
        parts = [each for each in package.infolist() if each.filename.lower().endswith((".xml", ".bin"))]
        limits.check(sum(each.file_size for each in parts), 5 * limits.DOCUMENT_BYTES, "the workbook's XML")
        for part in parts:
            rows, last = 0, b""
            with package.open(part) as stream:
                while chunk := stream.read(limits.MB):
                    for letters, digits in _REFERENCE.findall(chunk + stream.peek(32)[:32]):  # type: ignore[attr-defined]
                        rows = max(rows, int(digits))
                        last = letters if (len(letters), letters) > (len(last), last) else last
            width = sum(26**place * (letter % 32) for place, letter in enumerate(reversed(last)))
            if rows * width > limits.SHEET_CELLS:
                raise InputError(f"a sheet spans more than {limits.SHEET_CELLS:,} cells. Save it as CSV")


def _rows(sheet: CalamineSheet, named: bool) -> Iterator[Row]:
    for number, cells in enumerate(sheet.iter_rows() if sheet.height else (), 1):
        yield Row(f"{sheet.name}, row {number}" if named else f"row {number}", 1, [_cell(each) for each in cells])


def _cell(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, date | time) else str(value)
