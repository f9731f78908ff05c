"""A file, as its reader sees it."""

import io
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from verification.errors import InputError
from verification.intake import limits
from verification.intake.records import Record, Refusal

_SAMPLE_BYTES = 4 * limits.MB


class File(NamedTuple):
    path: str
    size: int
    open: Callable[[], Any]

    @classmethod
    def of(cls, path: str, content: bytes) -> File:
        return cls(path, len(content), partial(io.BytesIO, content))


def on_disk(path: Path) -> list[File]:
    """A file, or every file under a folder."""
    if path.is_fifo():
        with path.open("rb") as pipe:
            content = pipe.read(limits.DOCUMENT_BYTES + 1)
        limits.check(len(content), limits.DOCUMENT_BYTES, f"{path}: a pipe's content")
        return [File.of(path.name, content)]
    paths = sorted(each for each in path.rglob("*") if each.is_file()) if path.is_dir() else [path]
    root = path.absolute().parent
    return [
        File(
            each.absolute().relative_to(root).as_posix().encode(errors="replace").decode(),
            each.stat().st_size,
            partial(io.FileIO, each),
        )
        for each in paths
    ]


@dataclass(frozen=True)
class Choices:
    """What the user says of a file, where the file does not say it."""

    genre: str | None = None
    # Of a date's numbers: one of `dates.ORDERS`, or "none" to leave out the dates that could be either.
    order: str | None = None
    # A table's header or number for "text", "author" and "date". An empty one means that there is no such column.
    columns: Mapping[str, str] = field(default_factory=dict)
    # The row that was taken for the header is a message like the rest.
    headless: bool = False
    transcription: str = ""


@dataclass(frozen=True)
class Account:
    """What the other files of a service's export say about the messages in this one."""

    owner: str | None = None
    # By the service's ids.
    names: Mapping[str, str] = field(default_factory=dict)
    bots: frozenset[str] = frozenset()
    # The dates of posts that another file has in full.
    continued: frozenset[str] = frozenset()


def encoding_of(content: bytes, examined: int) -> str:
    import chardet

    found = chardet.detect(content, max_bytes=examined, prefer_superset=True, no_match_encoding=None)
    if not found["encoding"]:
        raise InputError("this is a binary file, not text")
    return found["encoding"]


def decode(content: bytes) -> str:
    encoding = encoding_of(content, len(content) + 1)
    try:
        return _typed(content.decode(encoding))
    except UnicodeError:
        raise _broken(encoding) from None


def _broken(encoding: str) -> InputError:
    return InputError(f"the text begins as {encoding}, and is damaged or cut short")


def _typed(text: str) -> str:
    """Some programs pad a text with NULs. PostgreSQL cannot store one, and nobody types one."""
    if "\0" in text and 20 * text.rstrip("\0").count("\0") > len(text):
        raise InputError("this is a binary file, not text")
    return text.replace("\0", "")


class Source:
    def __init__(self, file: File, choices: Choices | None = None, account: Account | None = None) -> None:
        self.file, self.choices, self.account = file, choices or Choices(), account or Account()
        self.name = PurePosixPath(file.path).name
        self.suffix = PurePosixPath(file.path).suffix.lower()
        # The files that its messages were sent with. Nothing says who wrote those.
        self.attachments: set[str] = set()

    @cached_property
    def head(self) -> bytes:
        """The first few megabytes: for most files, all."""
        with self.file.open() as stream:
            return stream.read(min(self.file.size, _SAMPLE_BYTES + 4))

    def open(self) -> IO[bytes]:
        return io.BytesIO(self.head) if self.file.size <= _SAMPLE_BYTES else io.BufferedReader(self.file.open())

    def content(self) -> bytes:
        limits.check(self.file.size, limits.DOCUMENT_BYTES, "the file")
        with self.open() as stream:
            return stream.read(limits.DOCUMENT_BYTES)

    @cached_property
    def encoding(self) -> str:
        sample = self.head
        if self.file.size > _SAMPLE_BYTES and sample.isascii() and b"\0" not in sample:
            # A large file may be ASCII for a long way, which says nothing of the rest.
            with self.open() as stream:
                chunks = iter(partial(stream.read, _SAMPLE_BYTES), b"")
                sample = next((chunk + stream.read(4) for chunk in chunks if not chunk.isascii()), sample)
        return encoding_of(sample, _SAMPLE_BYTES + 1)

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        try:
            with io.TextIOWrapper(self.open(), self.encoding) as stream:
                yield stream
        except UnicodeError:
            raise _broken(self.encoding) from None

    @cached_property
    def opening(self) -> str:
        """Enough of the text to tell its format by."""
        with self.text() as stream:
            return _typed(stream.read(32_768)).lstrip("\ufeff")

    def all_text(self) -> str:
        limits.check(self.file.size, limits.TEXT_BYTES, "the text")
        with self.text() as stream:
            return _typed(stream.read()).lstrip("\ufeff")

    def lines(self) -> Iterator[str]:
        with self.text() as stream:
            for line in iter(partial(stream.readline, limits.TEXT_BYTES + 1), ""):
                limits.check(len(line), limits.TEXT_BYTES, "one line")
                yield line.removeprefix("\ufeff").replace("\0", "")

    def gap(self, place: str, cause: object) -> Refusal:
        """A part that cannot be read, in a file whose other parts can."""
        return Refusal(f"{self.file.path}, {place}", str(cause), partial=True)


Found = Iterator[Record | Refusal]
