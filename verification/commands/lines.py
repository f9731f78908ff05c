"""JSON Lines, plain or gzipped, in and out."""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from verification.errors import InputError
from verification.intake.source import decode
from verification.text.passages import Document


def lowered(fields: Any) -> Any:
    return {name.strip().lower(): value for name, value in fields.items()} if isinstance(fields, dict) else fields


class Line(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _any_letter_case(cls, fields: Any) -> Any:
        return lowered(fields)


class Questioned(Line):
    id: int | str
    text: str


class Known(Line):
    author: str
    text: str
    work: str | None = None


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def text(path: Path) -> str:
    content = path.read_bytes()
    with blaming(path):
        try:
            return decode(gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content).lstrip("\ufeff")
        except EOFError, gzip.BadGzipFile, zlib.error:
            raise InputError("the gzip file is damaged or cut short") from None


def read[L: Line](path: Path, shape: type[L], fields: Callable[[str], Any] = json.loads) -> list[L]:
    content = text(path)
    if fields is json.loads and content.lstrip().startswith("["):
        listed = enumerate(_parse(content, str(path), json.loads), 1)
        lines = [_parse(item, f"{path}, item {number}", shape.model_validate) for number, item in listed]
    else:
        # Not splitlines(), which also breaks at separators that JSON allows inside a string.
        numbered = enumerate(content.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1)
        lines = [
            _parse(line, f"{path}, line {number}", lambda each: shape.model_validate(fields(each)))
            for number, line in numbered
            if line.strip()
        ]
    if not lines:
        raise InputError(f"{path}: the file is empty")
    for name, times in Counter(line.id for line in lines if hasattr(line, "id")).most_common(1):
        if times > 1:
            raise InputError(f"{path}: the id {name!r} stands on {times} lines")
    return lines


def _parse(given: Any, place: str, parse: Callable[[Any], Any]) -> Any:
    try:
        return parse(given)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " * (error.lineno > 1)
        raise InputError(f"{place}: not valid JSON ({error.msg}, {line}column {error.colno})") from None
    except ValidationError as error:
        first = error.errors()[0]
        whole = first.get("ctx", {}).get("error", "expected a JSON object")
        cause = f"field '{first['loc'][0]}': {first['msg'].lower()}" if first["loc"] else whole
        raise InputError(f"{place}: {cause}") from None


def documents(path: Path) -> list[Document]:
    return [Document(line.text, line.author, line.work) for line in read(path, Known)]


def check_writable(out: Path, inputs: Iterable[Path | None]) -> None:
    """Before the work, so that a slip costs neither the wait nor an input file."""
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"{out}: {'this is a folder' if out.is_dir() else 'its folder does not exist'}")
    if out.exists() and any(path and path.exists() and out.samefile(path) for path in inputs):
        raise InputError(f"{out}: this is one of the input files, and would be overwritten")


def write(out: Path, rows: Iterable[dict[str, Any]]) -> None:
    content = "".join(json.dumps(row) + "\n" for row in rows).encode()
    out.write_bytes(gzip.compress(content) if out.suffix == ".gz" else content)
