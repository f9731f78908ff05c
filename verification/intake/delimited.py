"""CSV and TSV, with any usual separator."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from verification.errors import InputError
from verification.intake import columns, limits, tables
from verification.intake.source import Found, Source
from verification.intake.tables import Header, Row

_SEPARATORS = ",;\t|"


def _layout(source: Source) -> tuple[Header, str] | None:
    """The header, with the separator that makes the best one."""
    lines, found = source.opening.split("\n")[: 4 * tables.TITLE_ROWS], []
    for separator in sorted(_SEPARATORS, key=lambda each: (each == "\t") != (source.suffix == ".tsv")):
        cells = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):
            rows = (Row("", 0, row) for row in cells)
            if header := tables.header_among(rows, source.choices.columns.get("text")):
                found.append((header, separator))
    return max(found, key=lambda each: (*each[0][:-1], len(each[0].cells)), default=None)


def is_table(source: Source) -> bool:
    """For a file whose name does not say so. Excel saves "Unicode text" as .txt."""
    short = (line for line in source.opening.split("\n", tables.TITLE_ROWS)[:-1] if len(line) < 1000)
    if not any(columns.is_text(cell) for line in short for cell in re.split(f"[{_SEPARATORS}]", line)):
        return False
    layout = _layout(source)
    return bool(layout and layout[0].worded and layout[0].roles > 1 and layout[0].regular)


def read(source: Source) -> Found:
    if not (layout := _layout(source)):
        return
    csv.field_size_limit(limits.TEXT_BYTES)
    header, separator = layout
    rows = partial(_rows, source, separator, header)
    # Many programs write tabs with no quoting, and a message may begin with a quotation mark.
    quoted = separator != "\t" or _is_sound(rows(True))
    yield from tables.below_header(source, partial(rows, quoted), header)


def _is_sound(rows: Iterator[Row]) -> bool:
    with suppress(InputError):
        return all(True for _ in rows)
    return False


def _rows(source: Source, separator: str, header: Header, quoted: bool) -> Iterator[Row]:
    index, width, line = -header.height, len(header.cells), 1
    padded = any(f"{separator} " in each for each in source.opening.split("\n")[index : index + 1])
    quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(source.lines(), delimiter=separator, quoting=quoting, skipinitialspace=padded, strict=True)
    try:
        for number, cells in enumerate(reader):
            if number > index and any(map(str.strip, cells[width:])):
                if not columns.is_text(header.cells[-1]):
                    raise InputError(
                        f"line {line} has {len(cells)} cells and the header has {width}. "
                        f"Put quotation marks around a text that holds a “{separator}”"
                    )
                # Only the last cell can have held the separators, and it is the text.
                cells[width - 1 :] = [separator.join(cells[width - 1 :])]
            yield Row(f"line {line}", line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        if "limit" in str(error):
            raise limits.exceeded(limits.TEXT_BYTES, f"a cell at line {line}") from None
        cause = "the file is cut short" if "end of data" in str(error) else "the file is damaged"
        raise InputError(
            f"{cause}: a quotation mark at or after line {line} is not closed where its cell ends"
        ) from None
