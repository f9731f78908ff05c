"""The most that is read. docs/files.md states each of these."""

from verification.errors import InputError

MB = 2**20

# A mailbox, chat, table or zip, which is streamed.
FILE_BYTES = 4096 * MB
# A PDF, word-processor file, workbook or single mail, which is held in memory.
DOCUMENT_BYTES = 100 * MB
# One document's text, one chat message or one row.
TEXT_BYTES = 20 * MB
SHEET_CELLS = 20_000_000
PDF_PAGES = 5000
JSON_DEPTH = 100

ZIP_FILES = 100_000
ZIP_DEPTH = 3
ZIP_BYTES = 16_384 * MB
# A zip may always unpack to `DOCUMENT_BYTES`, and beyond that to this many times its own size.
ZIP_EXPANSION = 200


def spell(size: int) -> str:
    return f"{size >> 30} GB" if size >= 1024 * MB else f"{size >> 20} MB"


def exceeded(most: int, what: str) -> InputError:
    return InputError(f"{what} is larger than {spell(most)}, the most that Penmark reads. Split it")


def check(size: int, most: int, what: str) -> None:
    if size > most:
        raise exceeded(most, what)
