"""Stored files, named by their SHA-256, so that workers need no common disk."""

import hashlib
from uuid import UUID

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from verification.errors import InputError


def _name(team_id: UUID, sha256: str) -> str:
    return f"{team_id}/{sha256[:2]}/{sha256}"


def save(team_id: UUID, content: bytes) -> str:
    sha256 = hashlib.sha256(content).hexdigest()
    name = _name(team_id, sha256)
    # The size, because a full disk can leave the first part of a file behind.
    if not default_storage.exists(name) or default_storage.size(name) != len(content):
        default_storage.save(name, ContentFile(content))
    return sha256


def read(team_id: UUID, sha256: str) -> bytes:
    name = _name(team_id, sha256)
    if default_storage.exists(name):
        with default_storage.open(name) as stream:
            content = stream.read()
        if hashlib.sha256(content).hexdigest() == sha256:
            return content
    raise InputError(f"The stored file {sha256} is missing or has been changed. Restore it from a backup.")
