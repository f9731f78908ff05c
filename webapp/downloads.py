"""Files on their way to the user."""

import csv
import io
import json
import re
from collections.abc import AsyncIterator, Iterable, Sequence
from datetime import datetime
from tempfile import TemporaryFile
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from verification.text.showing import file_name

TABLES = ("csv", "json")

# Also after what a spreadsheet that expects another separator takes for the start of a cell.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[^\S\t\r\n]*"*[=+\-@＝＋－＠])""")


def attachment(stream: IO[bytes], name: str) -> StreamingHttpResponse:
    """Always of no particular type, so that a browser never runs what is in it."""
    size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    headers: dict[str, Any] = {
        "Content-Disposition": content_disposition_header(True, file_name(name)),
        "Content-Length": size,
    }
    return StreamingHttpResponse(_chunks(stream), "application/octet-stream", headers=headers)


async def _chunks(stream: IO[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django would read all of an ordinary iterator into memory first."""
    with stream:
        while chunk := await sync_to_async(stream.read, thread_sensitive=False)(2**20):
            yield chunk


def table(name: str, form: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> StreamingHttpResponse:
    # Excel reads a CSV file as UTF-8 only if it begins with the mark.
    text = io.TextIOWrapper(TemporaryFile(), "utf-8-sig" if form == "csv" else "utf-8", newline="")  # noqa: SIM115
    plain = ([_plain(value) for value in row] for row in rows)
    if form == "csv":
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(columns)
        writer.writerows([_FORMULA.sub(r"\1'", v) if isinstance(v, str) else v for v in row] for row in plain)
    else:
        text.write("[")
        for number, row in enumerate(plain):
            text.write(f"{',' * bool(number)}\n{json.dumps(dict(zip(columns, row, strict=True)))}")
        text.write("\n]\n")
    return attachment(text.detach(), f"{name}.{form}")


def _plain(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.isoformat(timespec="microseconds")
    return value if value is None or isinstance(value, int | float) else str(value)
