"""Plain text, in any usual encoding."""

import chardet

from verification.errors import InputError
from verification.intake.records import Record


def decode(content: bytes) -> str:
    encoding = chardet.detect(content, max_bytes=len(content) + 1, prefer_superset=True, no_match_encoding=None)
    text = content.decode(encoding["encoding"]) if encoding["encoding"] else None
    # PostgreSQL cannot store a NUL, and nobody types one.
    if text is None or "\0" in text:
        raise InputError("this is a binary file, not text")
    return text


def read(content: bytes) -> list[Record]:
    text = decode(content)
    return [Record(text)] if text.strip("\ufeff").strip() else []
