from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from verification.errors import InputError
from verification.intake.records import Original, Record, Refusal
from verification.intake.uploads import NO_AUTHOR
from verification.text import language
from verification.text.text import Text
from webapp import files
from webapp.audit import actions as audit
from webapp.corpus import queries
from webapp.corpus.models import NAME_LENGTH, Author, Document, Exhibit, Version
from webapp.teams.models import Team, User

Upload = Sequence[Original | Refusal]


@dataclass
class Receipt:
    documents: list[Document] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)


@transaction.atomic
def enrol(by: User | None, team: Team, name: str, enrolled: bool = True) -> Author:
    name = name[:NAME_LENGTH]
    if enrolled and queries.author_named(team, name):
        raise InputError(f"{name} is already enrolled.")
    author = Author.objects.create(created_by=by, team=team, name=name, enrolled=enrolled)
    audit.record(by, "author.enrolled", author)
    return author


@transaction.atomic
def rename_author(by: User, author: Author, name: str) -> Author:
    if author.enrolled and queries.author_named(author.team, name) not in (None, author):
        raise InputError(f"Another author is already called {name}.")
    audit.change(by, "author.renamed", author, name=name)
    return author


@transaction.atomic
def edit_document(by: User, document: Document, **values: Any) -> Document:
    audit.change(by, "document.edited", document, **values)
    return document


def add_known(by: User | None, author: Author, upload: Upload, genre: str) -> Receipt:
    return store(by, author.team, upload, genre, lambda _: author)


def add_authors(by: User | None, team: Team, upload: Upload, genre: str) -> Receipt:
    """Each file goes to the author that its folder names, who is enrolled if need be."""

    @cache
    def author(name: str) -> Author:
        return queries.author_named(team, name[:NAME_LENGTH]) or enrol(by, team, name)

    return store(by, team, with_authors(upload), genre, lambda record: author(record.author or ""))


def with_authors(upload: Upload) -> Upload:
    return [
        Refusal(each.path, NO_AUTHOR)
        if isinstance(each, Original) and not all(r.author for r in each.records)
        else each
        for each in upload
    ]


def store(
    by: User | None,
    team: Team,
    upload: Upload,
    genre: str,
    author_of: Callable[[Record], Author | None],
    beside: QuerySet[Document] | None = None,
) -> Receipt:
    """Keep each original as an exhibit, and its records as documents.

    A file is not stored twice for one author or, for questioned documents, `beside` the same others.
    """
    receipt = Receipt(refusals=[each for each in upload if isinstance(each, Refusal)])
    for original in (each for each in upload if isinstance(each, Original)):
        measures = [_measure(record) for record in original.records]
        sha256 = files.save(team.pk, original.content)
        # One transaction for each file, so that a large upload never keeps the workers from writing.
        with transaction.atomic():
            authors = [author_of(record) for record in original.records]
            others = Document.objects.filter(author__in=filter(None, authors)) if beside is None else beside
            if twin := others.filter(exhibit__sha256=sha256, archived=False).first():
                receipt.refusals.append(Refusal(original.path, f"the same file is already here, as “{twin}”"))
                continue
            exhibit = Exhibit.objects.create(
                created_by=by, team=team, name=original.path, sha256=sha256, size=len(original.content)
            )
            audit.record(by, "exhibit.added", exhibit, sha256=sha256)
            for record, author, measure in zip(original.records, authors, measures, strict=True):
                receipt.documents.append(_add_document(exhibit, record, author, genre, *measure))
    return receipt


def _measure(record: Record) -> tuple[int, str]:
    return len(Text(record.text).words), language.detect(record.text).code


def _add_document(
    exhibit: Exhibit, record: Record, author: Author | None, genre: str, words: int, code: str
) -> Document:
    document = Document.objects.create(
        created_by=exhibit.created_by,
        team=exhibit.team,
        exhibit=exhibit,
        author=author,
        title=PurePosixPath(exhibit.name).stem[:NAME_LENGTH],
        genre=genre,
        language=code,
        date=record.date,
    )
    document.current = Version.objects.create(document=document, number=1, words=words, text=record.text)
    document.save(update_fields=["current"])
    audit.record(exhibit.created_by, "document.added", document, author=author and author.name, genre=genre)
    return document


def download(by: User, exhibit: Exhibit) -> bytes:
    content = files.read(exhibit.team_id, exhibit.sha256)
    audit.record(by, "exhibit.downloaded", exhibit)
    return content
