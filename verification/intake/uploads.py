"""Many files at once: loose, in folders or zipped. A bad file never costs the others."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from verification.errors import InputError
from verification.intake import formats
from verification.intake.records import Original, Refusal

MAX_ZIP_FILES = 20_000
MAX_ZIP_BYTES = 500 * 2**20
NO_AUTHOR = "it is in no author's folder. Put each author's files in a folder with that author's name"

Opener = Callable[[], AbstractContextManager[IO[bytes]]]
File = tuple[str, Opener]

# What zipfile raises, between its headers, its names and its decompressors.
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError, ValueError, RuntimeError)


def on_disk(path: Path) -> list[File]:
    """A file, or every file under a folder."""
    paths = sorted(each for each in path.rglob("*") if each.is_file()) if path.is_dir() else [path]
    root = path.absolute().parent
    return [(each.absolute().relative_to(root).as_posix(), partial(io.FileIO, each)) for each in paths]


def read_all(files: Iterable[File], *, zipped: bool = False, owner: str | None = None) -> Iterator[Original | Refusal]:
    """Read each file. A record with no author of its own takes the name of its folder."""
    files = [(path, opener) for path, opener in files if not _is_litter(path)]
    for (path, opener), author in zip(files, _folder_authors([path for path, _ in files]), strict=True):
        try:
            with opener() as stream:
                if path.lower().endswith(".zip") and not zipped:
                    yield from _read_zip(path, stream, author)
                    continue
                content = stream.read(formats.MAX_FILE_BYTES + 1)
            records = [replace(each, author=each.author or author or owner) for each in formats.read(path, content)]
            yield Original(path, content, records)
        except InputError as error:
            yield Refusal(path, str(error))
        except _DAMAGE:
            yield Refusal(path, "the zip is damaged or cut short")
        except OSError as error:
            yield Refusal(path, error.strerror or str(error))


def _read_zip(path: str, stream: IO[bytes], owner: str | None) -> Iterator[Original | Refusal]:
    with zipfile.ZipFile(stream) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if not members:
            raise InputError("the zip is empty")
        if len(members) > MAX_ZIP_FILES or sum(member.file_size for member in members) > MAX_ZIP_BYTES:
            raise InputError(f"a zip may hold {MAX_ZIP_FILES:,} files and {MAX_ZIP_BYTES >> 20} MB at most")
        if any(member.flag_bits & 1 for member in members):
            raise InputError("the zip is locked with a password")
        files: list[File] = [(member.filename.replace("\\", "/"), partial(archive.open, member)) for member in members]
        for result in read_all(files, zipped=True, owner=owner):
            yield replace(result, path=f"{path}/{result.path}")


def _is_litter(path: str) -> bool:
    """What an operating system or a version control tool leaves in folders."""
    parts = PurePosixPath(path.lower()).parts
    litter = {"__macosx", ".ds_store", ".git", "thumbs.db", "desktop.ini"}
    return any(part in litter or part.startswith("._") for part in parts)


def _folder_authors(paths: list[str]) -> list[str | None]:
    """The author's folder for each path: the outermost one, once those that only wrap the upload are skipped."""
    folders = [PurePosixPath(path).parts[:-1] for path in paths]
    while len({parts[:1] for parts in folders}) == 1:
        inner = {parts[1] for parts in folders if len(parts) > 1}
        if len(inner) < 2 and not all(len(parts) > 1 for parts in folders):
            break
        folders = [parts[1:] for parts in folders]
    return [parts[0] if parts else None for parts in folders]
