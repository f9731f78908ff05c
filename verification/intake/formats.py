"""Which reader takes which file. A new format is one module and one line here."""

from collections.abc import Callable
from pathlib import PurePosixPath

from verification.errors import InputError
from verification.intake import plain
from verification.intake.records import Record

MAX_FILE_BYTES = 20 * 2**20

Reader = Callable[[bytes], list[Record]]


def _unread(description: str) -> Reader:
    """Markup, headers and quoted replies would be measured as the writer's style, so they are not read as text."""

    def refuse(content: bytes) -> list[Record]:
        raise InputError(f"Penmark does not read {description}. Save the writer's own words as plain text")

    return refuse


READERS: dict[str, Reader] = {
    **dict.fromkeys([".doc", ".docx", ".odt", ".rtf"], _unread("word-processor files")),
    **dict.fromkeys([".eml", ".mbox", ".msg"], _unread("mail files")),
    **dict.fromkeys([".csv", ".json", ".jsonl", ".tsv", ".xls", ".xlsx"], _unread("tables")),
    **dict.fromkeys([".htm", ".html", ".xml"], _unread("markup")),
    ".pdf": _unread("PDF files"),
    ".zip": _unread("a zip inside a zip"),
}


def read(name: str, content: bytes) -> list[Record]:
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"the file is larger than {MAX_FILE_BYTES >> 20} MB")
    records = READERS.get(PurePosixPath(name).suffix.lower(), plain.read)(content)
    if not records:
        raise InputError("the file is empty")
    return records
