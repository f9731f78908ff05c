"""Zips, read where they lie. Nothing is unpacked under its own name, so no path can lead anywhere."""

import shutil
import struct
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import IO

from verification.errors import InputError
from verification.intake import limits
from verification.intake.source import File, Source

LOCKED = "the file is locked with a password. Open it, and save a copy without one"
DAMAGED = "the file is damaged or cut short"
# What zipfile raises, between its headers, its names and its decompressor.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError, struct.error)

_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
_TOO_MANY = f"the zip holds more than {limits.ZIP_FILES:,} files. Split it"


@contextmanager
def opened(source: Source) -> Iterator[zipfile.ZipFile]:
    try:
        with ExitStack() as stack:
            stream = stack.enter_context(source.open())
            # Going back in a member of another zip unpacks it again from its start.
            if isinstance(getattr(stream, "raw", None), zipfile.ZipExtFile):
                copy = stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(stream, copy)
                stream = copy
            yield stack.enter_context(_checked(stream))
    except DAMAGE:
        raise InputError(DAMAGED) from None


def _checked(stream: IO[bytes]) -> zipfile.ZipFile:
    # Asked first, because ZipFile reads the whole list of files before anything else can be done.
    end = zipfile._EndRecData(stream)  # type: ignore[attr-defined]
    if end and end[zipfile._ECD_SIZE] > 400 * limits.ZIP_FILES:  # type: ignore[attr-defined]
        raise InputError(_TOO_MANY)
    archive = zipfile.ZipFile(stream)
    if any(member.header_offset < 0 for member in archive.infolist()):
        raise InputError(DAMAGED)
    if any(member.flag_bits & _ENCRYPTED for member in archive.infolist()):
        raise InputError(LOCKED)
    # zipfile cannot bound what the other methods unpack to.
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in archive.infolist()):
        raise InputError("the zip is packed by another method than Deflate. Unpack it, and give the folder")
    return archive


def members(archive: zipfile.ZipFile) -> list[File]:
    found = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
    return [File(_path(member), member.file_size, partial(archive.open, member)) for member in found]


def _path(member: zipfile.ZipInfo) -> str:
    name = member.filename
    # Without the flag zipfile takes a name for DOS's, though macOS writes UTF-8.
    if not member.flag_bits & _UTF8_NAME and not name.isascii():
        name = _legacy_name(name)
    return "/".join(part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")) or "unnamed"


def _legacy_name(name: str) -> str:
    try:
        return name.encode("cp437").decode()
    except UnicodeError:
        return name


class Allowance:
    """What one file may unpack to, with the zips inside it."""

    def __init__(self, size: int) -> None:
        self.files = limits.ZIP_FILES
        self.most = self.bytes = min(max(limits.DOCUMENT_BYTES, size * limits.ZIP_EXPANSION), limits.ZIP_BYTES)

    def take(self, files: list[File], depth: int) -> None:
        if depth > limits.ZIP_DEPTH:
            raise InputError(f"zips lie inside one another more than {limits.ZIP_DEPTH} deep. Unpack the outer ones")
        if not files:
            raise InputError("the zip is empty")
        if len(files) > self.files:
            raise InputError(_TOO_MANY)
        if (size := sum(file.size for file in files)) > self.bytes:
            raise InputError(
                f"the zip would unpack to more than {limits.spell(self.most)}, the most for one of its size. "
                "Unpack it, and give the folder"
            )
        self.files, self.bytes = self.files - len(files), self.bytes - size


@contextmanager
def located(file: File, path: str) -> Iterator[Source]:
    """The file of a record, which is `file` or lies inside it."""
    if path == file.path:
        yield Source(file)
        return
    with opened(Source(file)) as archive:
        inside = (each._replace(path=f"{file.path}/{each.path}") for each in members(archive))
        holder = next((each for each in inside if f"{path}/".startswith(f"{each.path}/")), None)
        if holder is None:
            raise InputError(f"{path} is not in {file.path}")
        with located(holder, path) as source:
            yield source
