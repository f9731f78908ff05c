"""Each entry's hash covers the one before it. Nothing in it is secret, so anyone can check an exported log."""

import hashlib
import json
import secrets
from collections.abc import Iterable
from typing import Any

# The actions whose details list the entries that they blanked.
ERASURES = ("case.erased", "author.erased")


def _sha256(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, separators=(",", ":")).encode()).hexdigest()


def _content(entry: Any) -> str:
    return _sha256(entry.salt, entry.subject, entry.details)


def _link(entry: Any, previous: str) -> str:
    at = entry.at.isoformat(timespec="microseconds")
    facts = entry.number, at, entry.actor_id, entry.actor_name, entry.action, entry.subject_id
    return _sha256(previous, *facts, entry.content_sha256)


def seal(entry: Any, head: Any) -> None:
    """Make the entry the chain's next link, and move the head to it."""
    entry.number, entry.salt = head.number + 1, secrets.token_hex(16)
    entry.content_sha256 = _content(entry)
    entry.sha256 = _link(entry, head.sha256)
    head.number, head.sha256 = entry.number, entry.sha256


def faults(entries: Iterable[Any], head: Any) -> list[str]:
    """Of a chain's entries up to its head, in order."""
    found, blanked, number, previous = [], set[int](), 0, ""
    for entry in entries:
        if entry.number != number + 1:
            found.append(_missing(number + 1, entry.number - 1))
        elif entry.sha256 != _link(entry, previous):
            found.append(f"Entry {entry.number} has been altered, or the one before it replaced.")
        if not (entry.salt or entry.subject or entry.details):
            blanked.add(entry.number)
        elif entry.content_sha256 != _content(entry):
            found.append(f"Entry {entry.number} has been altered.")
        elif entry.action in ERASURES:
            blanked -= set(json.loads(entry.details)["entries"])
        number, previous = entry.number, entry.sha256
    if number < head.number:
        found.append(_missing(number + 1, head.number))
    elif previous != head.sha256:
        found.append(f"Entry {number} is not the one that was recorded last.")
    return found + [f"Entry {each} has been blanked, and no erasure accounts for that." for each in sorted(blanked)]


def _missing(first: int, last: int) -> str:
    return f"Entry {first} is missing." if first >= last else f"Entries {first} to {last} are missing."
