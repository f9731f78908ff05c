"""Texts from files, folders and zips."""

from pathlib import Path

from verification.errors import InputError
from verification.intake import uploads
from verification.intake.records import Original, Refusal
from verification.text.passages import Document


def read(path: Path) -> list[Original]:
    """Stops at a bad file, since an answer from only some of the files would not be the one asked for."""
    originals = []
    for result in uploads.read_all(uploads.on_disk(path)):
        if isinstance(result, Refusal):
            raise InputError(f"{path.parent / result.path}: {result.cause}")
        originals.append(result)
    if not originals:
        raise InputError(f"{path}: there are no files here")
    return originals


def documents(path: Path) -> list[Document]:
    """From one folder for each author."""
    found = []
    for original in read(path):
        for record in original.records:
            if record.author is None:
                raise InputError(f"{path.parent / original.path}: {uploads.NO_AUTHOR}")
            found.append(Document(record.text, record.author))
    return found
