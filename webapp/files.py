"""Stored files, named by their SHA-256, so that workers need no common disk."""

import hashlib
import io
from typing import IO, Any
from uuid import UUID

from django.core.files import File
from django.core.files.storage import default_storage

from verification.errors import InputError


def _name(team_id: UUID, sha256: str) -> str:
    return f"{team_id}/{sha256[:2]}/{sha256}"


def digest(stream: Any) -> str:
    """It leaves the stream at its start."""
    sha256 = hashlib.file_digest(stream, "sha256").hexdigest()
    stream.seek(0)
    return sha256


def save(team_id: UUID, content: bytes | IO[bytes]) -> str:
    stream = io.BytesIO(content) if isinstance(content, bytes) else content
    sha256, file = digest(stream), File(stream)
    name = _name(team_id, sha256)
    # The size, because a full disk can leave the first part of a file behind.
    if not default_storage.exists(name) or default_storage.size(name) != file.size:
        default_storage.save(name, file)
    return sha256


def unchecked(team_id: UUID, sha256: str) -> Any:
    """For a look at part of a file that may take seconds to hash."""
    if not default_storage.exists(name := _name(team_id, sha256)):
        raise _lost(sha256)
    return default_storage.open(name)


def checked(team_id: UUID, sha256: str) -> Any:
    if digest(stream := unchecked(team_id, sha256)) != sha256:
        stream.close()
        raise _lost(sha256)
    return stream


def read(team_id: UUID, sha256: str) -> bytes:
    with checked(team_id, sha256) as stream:
        return stream.read()


def delete(team_id: UUID, sha256: str) -> None:
    default_storage.delete(_name(team_id, sha256))


def _lost(sha256: str) -> InputError:
    return InputError(f"The stored file {sha256} is missing or has been changed. Restore it from a backup.")
