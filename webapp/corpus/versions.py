"""Excluding and restoring passages. Each change is a new version, so past comparisons keep the text that they used."""

import re
from collections.abc import Iterator, Sequence

from django.db import transaction

from verification.errors import InputError
from verification.intake.records import Exclusion, settled, without
from verification.text import language
from verification.text.tokens import count_words
from webapp.audit import actions as audit
from webapp.corpus.models import Document, Version
from webapp.teams.models import User


@transaction.atomic
def exclude(
    by: User, document: Document, number: int, passage: str, reason: str, start: int | None, end: int | None
) -> Version:
    """From `start` up to `end`, or else wherever the `passage` stands."""
    text, old = document.extraction.text, _current(document, number).marked
    if start is not None and end is not None:
        spans = [(start, min(end, len(text)))]
    else:
        words = r"\s+".join(map(re.escape, passage.split()))
        spans = [found.span() for found in re.finditer(words, text)] if words else []
    if not spans:
        raise InputError("That passage is not in the text. Select it there, or copy it exactly.")
    new = [Exclusion(*gap, reason) for span in spans for gap in _gaps(text, old, *span)]
    if not new:
        raise InputError("That passage is already excluded.")
    return _add(by, document, "document.passage_excluded", new, [*old, *new], f"Excluded: {reason}")


@transaction.atomic
def restore(by: User, document: Document, number: int, start: int) -> Version:
    old = _current(document, number).marked
    if not (gone := [each for each in old if each.start == start]):
        raise InputError("No exclusion begins there.")
    kept = [each for each in old if each.start != start]
    return _add(by, document, "document.passage_restored", gone, kept, f"Restored: {gone[0].reason}")


def _current(document: Document, number: int) -> Version:
    document.hold_open()
    current = Document.objects.select_for_update().get(pk=document.pk).current
    if not current or current.number != number:
        raise InputError("The text has been changed since this page was opened. Reload it, and look again.")
    document.current = current
    return current


def _gaps(text: str, old: Sequence[Exclusion], start: int, end: int) -> Iterator[tuple[int, int]]:
    """Around what is excluded already, which must not come back when this is restored."""
    for until, resumed, _ in (*(each for each in old if each.end > start and each.start < end), (end, end, "")):
        if words := text[start:until].strip():
            first = text.index(words, start)
            yield first, first + len(words)
        start = resumed


def _add(
    by: User, document: Document, action: str, changed: Sequence[Exclusion], exclusions: list[Exclusion], change: str
) -> Version:
    assert document.current
    text = without(document.extraction.text, exclusions)
    document.current = Version.objects.create(
        document=document,
        number=document.current.number + 1,
        words=count_words(text),
        text=text,
        exclusions=settled(exclusions),
        change=change,
        created_by=by,
    )
    document.language = language.detect(text).code if text.strip() else document.language
    document.save(update_fields=["current", "language"])
    audit.record(by, action, document, version=document.current.number, passages=changed)
    return document.current
