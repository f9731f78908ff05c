import datetime
from dataclasses import dataclass


@dataclass(frozen=True)
class Record:
    """One writer's text from a file, with what the file itself says about it."""

    text: str
    author: str | None = None
    date: datetime.date | None = None


@dataclass(frozen=True)
class Original:
    """A file that was read: its path, its unchanged bytes and its records."""

    path: str
    content: bytes
    records: list[Record]


@dataclass(frozen=True)
class Refusal:
    path: str
    cause: str

    def __str__(self) -> str:
        return f"{self.path}: {self.cause}"
