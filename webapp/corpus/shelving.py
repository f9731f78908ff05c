"""Writing exhibits and new documents, and knowing what is there already."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO, Any

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery

from verification.intake.grouping import Group
from verification.intake.records import Record, without
from verification.text import language
from verification.text.tokens import count_words
from webapp import files
from webapp.audit import actions as audit
from webapp.corpus.models import NAME_LENGTH, Author, Document, Exhibit, Extraction, Message, Version
from webapp.teams.models import Team, User

# A document's `source`, `supplied_by` and `received`.
Provenance = Mapping[str, Any]
NOT_GIVEN: Provenance = {}


def keep(by: User | None, team: Team, name: str, size: int, content: bytes | IO[bytes]) -> Exhibit:
    """The same file under the same name is one exhibit, however often it is given."""
    sha256 = files.save(team.pk, content)
    with transaction.atomic():
        if not (exhibit := Exhibit.objects.filter(team=team, sha256=sha256, name=name, erased=False).first()):
            exhibit = Exhibit.objects.create(created_by=by, team=team, name=name, sha256=sha256, size=size)
            audit.record(by, "exhibit.added", exhibit, sha256=sha256)
    return exhibit


class Held:
    """The texts and messages that an author or a case already has."""

    def __init__(self, documents: QuerySet[Document]) -> None:
        self._titles: dict[int, str] = {}
        extractions = Extraction.objects.filter(document__in=documents.filter(archived=False))
        for extraction in extractions.select_related("document").iterator():
            for message, text in extraction.texts():
                self.add(Record(text, date=message.date), extraction.document.title)

    def title_of(self, record: Record) -> str | None:
        return self._titles.get(hash((record.date, record.whole)))

    def add(self, record: Record, title: str) -> None:
        self._titles[hash((record.date, record.whole))] = title


@dataclass(frozen=True)
class New:
    """A document that is measured but not yet written, so that no transaction waits for the measuring."""

    document: Document
    extraction: Extraction
    version: Version

    @classmethod
    def of(
        cls, by: User | None, exhibit: Exhibit, author: Author | None, genre: str, group: Group, provenance: Provenance
    ) -> New:
        draft, starts = group.draft()
        text = without(draft.whole, draft.exclusions)
        days = sorted(each.record.date[:10] for each in group.entries if each.record.date)
        document = Document(
            created_by=by,
            team=exhibit.team,
            exhibit=exhibit,
            author=author,
            title=_title(exhibit, group, days),
            genre=genre,
            language=language.detect(text or draft.whole).code,
            date=datetime.date.fromisoformat(days[0]) if days and len(days[0]) == 10 else None,
            **provenance,
        )
        messages = [
            Message(start, each.record.date, each.record.place, each.record.line, each.path[len(exhibit.name) :])
            for start, each in zip(starts, group.entries, strict=True)
        ]
        extraction = Extraction(
            document=document,
            text=draft.whole,
            messages=messages,
            sender=group.entries[0].sender if group.entries[0].stated else "",
            transcribed=group.entries[0].transcribed,
        )
        words = count_words(text)
        version = Version(
            document=document, number=1, words=words, text=text, exclusions=draft.exclusions, created_by=by
        )
        return cls(document, extraction, version)


def _title(exhibit: Exhibit, group: Group, days: list[str]) -> str:
    first = group.entries[0]
    if not first.record.place or (first.record.place == "the message" and len(group.entries) == 1):
        return PurePosixPath(first.path).stem[:NAME_LENGTH]
    when = " to ".join(dict.fromkeys([days[0], days[-1]])) if days else f"from {first.record.place}"
    return f"{(first.sender if first.stated else PurePosixPath(exhibit.name).stem)[:120]}, {when}"[:NAME_LENGTH]


@transaction.atomic
def write(new: Sequence[New]) -> list[Document]:
    documents = Document.objects.bulk_create(each.document for each in new)
    Extraction.objects.bulk_create(each.extraction for each in new)
    Version.objects.bulk_create(each.version for each in new)
    first = Version.objects.filter(document=OuterRef("pk")).values("pk")
    Document.objects.filter(pk__in=[each.pk for each in documents]).update(current=Subquery(first))
    entries = []
    for each in new:
        document, document.current = each.document, each.version
        facts = {"author": document.author and document.author.name, "genre": document.genre} | document.provenance
        entries.append(audit.entry(document.created_by, "document.added", document, **facts))
    audit.append(entries)
    return documents
