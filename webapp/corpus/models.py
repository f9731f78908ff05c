from bisect import bisect_right
from collections.abc import Iterator
from typing import Any, ClassVar, NamedTuple

from django.db import models
from django.urls import reverse
from django.utils import timezone

from verification.genres import GENRES
from verification.intake.records import Exclusion, without
from webapp.teams.models import TeamRecord, User

NAME_LENGTH = 200


class Authors(models.Manager["Author"]):
    def get_queryset(self) -> models.QuerySet[Author]:
        """What is left of an erased author is reached only from an answer."""
        return super().get_queryset().filter(erased=False)


class Author(TeamRecord):
    name = models.CharField(max_length=NAME_LENGTH)
    # False for a writer who came with a population's upload, and is nobody's candidate.
    enrolled = models.BooleanField(default=True)
    # Not offered for new work.
    archived = models.BooleanField(default=False)
    # Only a nameless row is left, for the answers that were about them.
    erased = models.BooleanField(default=False)

    objects: ClassVar[Authors] = Authors()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("author", args=[self.pk])


class Exhibit(TeamRecord):
    """An original file or pasted text. Its bytes are in `webapp.files`, and never change."""

    name = models.TextField()
    sha256 = models.CharField(max_length=64, db_index=True)
    size = models.BigIntegerField()
    # Its file went with an erased author or case, and other documents that were read from it stay.
    erased = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class Document(TeamRecord):
    """One writer's text from an exhibit: known if it has an author, else questioned."""

    exhibit = models.ForeignKey(Exhibit, models.PROTECT)
    author = models.ForeignKey(Author, models.PROTECT, null=True)
    title = models.CharField(max_length=NAME_LENGTH)
    genre = models.CharField(max_length=10, choices=GENRES)
    language = models.CharField(max_length=10)
    date = models.DateField(null=True)
    # Its provenance, as the team gives it.
    source = models.CharField(max_length=NAME_LENGTH, blank=True)
    supplied_by = models.CharField(max_length=NAME_LENGTH, blank=True)
    received = models.DateField(null=True)
    # Left out of new comparisons, populations and runs.
    archived = models.BooleanField(default=False)
    # Null only while its first version is being written.
    current = models.OneToOneField("Version", models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("document", args=[self.pk])

    @property
    def provenance(self) -> dict[str, Any]:
        """As much as was given."""
        return {name: value for name in ("source", "supplied_by", "received") if (value := getattr(self, name))}

    @property
    def is_closed(self) -> bool:
        return self.case_set.filter(status="closed").exists()

    def hold_open(self) -> None:
        for case in self.case_set.all():
            case.hold_open()


class Message(NamedTuple):
    # Where it begins in its extraction's text.
    start: int
    date: str | None
    # Where it stands in its file, in words and as a line.
    place: str
    line: int
    # That file's path after the exhibit's name, if the exhibit is a zip.
    member: str


class Extraction(models.Model):
    """All that was read for a document. It never changes: versions differ in what they exclude from it."""

    document = models.OneToOneField(Document, models.PROTECT, primary_key=True)
    # The messages, line after line. A file that is one text is one message.
    text = models.TextField()
    messages = models.JSONField()
    # As the exhibit names them, if it does.
    sender = models.TextField(blank=True)
    # Typed from a scan by a member of the team.
    transcribed = models.BooleanField(default=False)

    @property
    def placed(self) -> list[Message]:
        return [Message(*each) for each in self.messages]

    def texts(self) -> Iterator[tuple[Message, str]]:
        placed = self.placed
        ends = [each.start - 1 for each in placed[1:]] + [len(self.text)]
        return ((each, self.text[each.start : end]) for each, end in zip(placed, ends, strict=True))


class Version(models.Model):
    """A document's text at one time. It never changes, so comparisons refer to it."""

    document = models.ForeignKey(Document, models.PROTECT)
    number = models.IntegerField()
    words = models.IntegerField()
    text = models.TextField()
    # What the extraction has and this text lacks.
    exclusions = models.JSONField(default=list)
    # How it differs from the version before.
    change = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "number"], name="one_version_number")]

    def get_absolute_url(self) -> str:
        return f"{reverse('document', args=[self.document_id])}?version={self.number}"

    @property
    def marked(self) -> list[Exclusion]:
        return [Exclusion(*each) for each in self.exclusions]

    def messages(self) -> Iterator[tuple[str | None, str]]:
        """Each one's date and text. A document that is one text goes by its own date, which the team may have set."""
        extraction, marked = self.document.extraction, self.marked
        day, ends = str(self.document.date or ""), [each.end for each in marked]
        for message, whole in extraction.texts():
            at, own = message.start, []
            for number in range(bisect_right(ends, at), len(marked)):
                start, end, reason = marked[number]
                if start >= at + len(whole):
                    break
                own.append(Exclusion(max(start - at, 0), end - at, reason))
            redated = len(extraction.messages) == 1 and day and not (message.date or "").startswith(day)
            yield day if redated else message.date, without(whole, own)


class Population(TeamRecord):
    """One version of a population. Revising it makes the next."""

    name = models.CharField(max_length=NAME_LENGTH)
    version = models.IntegerField(default=1)
    previous = models.OneToOneField("self", models.PROTECT, null=True, related_name="next")
    genre = models.CharField(max_length=10, choices=GENRES)
    language = models.CharField(max_length=10)
    members = models.ManyToManyField(Version)
    author_count = models.IntegerField()
    words = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.name}, version {self.version}"

    def get_absolute_url(self) -> str:
        return reverse("population", args=[self.pk])
