"""The zip itself. `SHA256SUMS` lists every other file, as `sha256sum` would."""

import hashlib
import io
import json
import zlib
from collections import Counter
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pydantic import ValidationError

from verification.bundles.manifest import FORMAT, MANIFEST, SUMS, Manifest
from verification.errors import InputError
from verification.intake import limits

# What is read into memory: a model, a text or a list.
_MOST_BYTES = 1024 * limits.MB
# The ways in which zipfile says that a member is damaged, encrypted or packed in an unknown way.
_UNREADABLE = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error)


class Writer:
    def __init__(self, archive: ZipFile) -> None:
        self.archive, self.sums = archive, list[str]()

    def add(self, path: str, content: str | IO[bytes]) -> str:
        member, sha256 = ZipInfo(path), hashlib.sha256()
        # Models and most exhibits hardly shrink, and may be gigabytes.
        member.compress_type = ZIP_DEFLATED if isinstance(content, str) else ZIP_STORED
        member.external_attr = 0o644 << 16
        source = io.BytesIO(content.encode()) if isinstance(content, str) else content
        with source, self.archive.open(member, "w", force_zip64=not isinstance(content, str)) as target:
            while chunk := source.read(2**20):
                sha256.update(chunk)
                target.write(chunk)
        self.sums.append(f"{sha256.hexdigest()}  {path}\n")
        return path

    def add_json(self, path: str, value: Any) -> str:
        return self.add(path, json.dumps(value, ensure_ascii=False, indent=1))

    def finish(self, manifest: Manifest) -> None:
        self.add_json(MANIFEST, manifest.model_dump())
        self.add(SUMS, "".join(self.sums))


class Reader:
    def __init__(self, file: IO[bytes]) -> None:
        try:
            self.archive = ZipFile(file)
        except _UNREADABLE:
            raise InputError("This is not a zip, or it is damaged.") from None
        self.members = [each for each in self.archive.infolist() if not each.is_dir()]
        if not {SUMS, MANIFEST} <= {each.filename for each in self.members}:
            raise InputError(f"This is not a Penmark bundle: {MANIFEST} or {SUMS} is missing.")
        packed = file.seek(0, io.SEEK_END)
        if sum(each.file_size for each in self.members) > max(_MOST_BYTES, limits.ZIP_EXPANSION * packed):
            raise InputError(f"It unpacks to over {limits.ZIP_EXPANSION} times its size, which no bundle does.")
        self.sums = {line[66:]: line[:64] for line in self.text(SUMS).split("\n") if line}

    def read(self, path: str) -> bytes:
        try:
            limits.check(self.archive.getinfo(path).file_size, _MOST_BYTES, path)
            return self.archive.read(path)
        except InputError:
            raise
        except KeyError:
            raise InputError(f"{path} is missing.") from None
        except _UNREADABLE:
            raise InputError(f"{path} has been changed.") from None

    def text(self, path: str) -> str:
        return self.read(path).decode(errors="replace")

    def json(self, path: str) -> Any:
        try:
            return json.loads(self.text(path))
        except json.JSONDecodeError, RecursionError:
            raise InputError(f"{path} is not JSON.") from None

    def faults(self) -> list[str]:
        """Each file against its hash."""
        counts = Counter(each.filename for each in self.members)
        found = [f"{path} is missing." for path in self.sums if path not in counts]
        for path, count in counts.items():
            if count > 1:
                found.append(f"{path} is there twice.")
            elif path != SUMS and path not in self.sums:
                found.append(f"{path} is not listed in {SUMS}.")
            elif path != SUMS and self._sha256(path) != self.sums[path]:
                found.append(f"{path} has been changed.")
        return found

    def _sha256(self, path: str) -> str | None:
        try:
            with self.archive.open(path) as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]
        except _UNREADABLE:
            return None

    def manifest(self) -> Manifest:
        found = self.json(MANIFEST)
        if isinstance(found, dict) and isinstance(found.get("format"), int) and found["format"] > FORMAT:
            raise InputError("Its hashes agree, but a newer Penmark made it. Upgrade to compute its answers.")
        try:
            return Manifest.model_validate(found)
        except ValidationError as error:
            place = ".".join(map(str, error.errors()[0]["loc"]))
            raise InputError(f"{MANIFEST} has been changed, at “{place}”.") from None
