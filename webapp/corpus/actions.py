from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO, Any

from django.db import transaction
from django.db.models import QuerySet

from verification.errors import InputError
from verification.intake.grouping import Group
from verification.intake.reading import Entry
from verification.intake.records import Record
from webapp import files
from webapp.audit import actions as audit
from webapp.corpus import queries, shelving
from webapp.corpus.models import NAME_LENGTH, Author, Document, Exhibit
from webapp.corpus.shelving import NOT_GIVEN, Provenance
from webapp.teams.models import Team, User


@dataclass(frozen=True)
class Original:
    """A text that needs no preview: one writer's plain prose."""

    name: str
    content: bytes
    record: Record


@transaction.atomic
def enrol(by: User | None, team: Team, name: str, enrolled: bool = True) -> Author:
    name = name[:NAME_LENGTH]
    if enrolled and queries.author_named(team, name):
        raise InputError(f"{name} is already enrolled.")
    return add_author(by, team, name, enrolled)


def add_author(by: User | None, team: Team, name: str, enrolled: bool) -> Author:
    """For a caller that knows the name to be free, and may have thousands."""
    author = Author.objects.create(created_by=by, team=team, name=name, enrolled=enrolled)
    audit.record(by, "author.enrolled", author)
    return author


@transaction.atomic
def edit_author(by: User, author: Author, name: str, archived: bool = False) -> Author:
    if author.enrolled and queries.author_named(author.team, name) not in (None, author):
        raise InputError(f"Another author is already called {name}.")
    audit.change(by, "author.edited", author, name=name, archived=archived)
    return author


@transaction.atomic
def edit_document(
    by: User, document: Document, provenance: Provenance = NOT_GIVEN, whole_exhibit: bool = False, **values: Any
) -> Document:
    document.hold_open()
    audit.change(by, "document.edited", document, **values, **provenance)
    for other in document.exhibit.document_set.exclude(pk=document.pk) if whole_exhibit else ():
        edit_document(by, other, provenance)
    return document


def add_known(
    by: User | None, author: Author, originals: Sequence[Original], genre: str, provenance: Provenance = NOT_GIVEN
) -> list[Document]:
    return store(by, author.team, originals, genre, author, author.document_set.all(), provenance)


@transaction.atomic
def store(
    by: User | None,
    team: Team,
    originals: Sequence[Original],
    genre: str,
    author: Author | None,
    beside: QuerySet[Document],
    provenance: Provenance,
) -> list[Document]:
    """Keep each original as an exhibit and a document, unless the same text stands `beside` it already."""
    held, new, twin = shelving.Held(beside), [], None
    for each in originals:
        if not (twin := held.title_of(each.record)):
            exhibit = shelving.keep(by, team, each.name, len(each.content), each.content)
            group = Group([Entry(each.record, "", False, each.name, 0)])
            new.append(shelving.New.of(by, exhibit, author, genre, group, provenance))
            held.add(each.record, new[-1].document.title)
    if not new:
        raise InputError(f"The same text is already here, as “{twin}”.")
    return shelving.write(new)


def download(by: User, exhibit: Exhibit) -> IO[bytes]:
    if exhibit.erased:
        raise InputError("This original was erased, since it also held the writing of an erased author or case.")
    stream = files.checked(exhibit.team_id, exhibit.sha256)
    audit.record(by, "exhibit.downloaded", exhibit)
    return stream
