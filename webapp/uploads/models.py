from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.urls import reverse

from webapp.cases.models import Case
from webapp.corpus.models import Author, Document
from webapp.jobs.models import Job
from webapp.teams.models import TeamRecord


class Use(models.TextChoices):
    """What becomes of one sender's texts."""

    NONE = "none", "Leave out"
    KNOWN = "known", "Known author"
    QUESTIONED = "questioned", "Questioned"
    POPULATION = "population", "Population"


class Upload(TeamRecord):
    title = models.TextField()
    # Each one's `path`, `size` and `part`. Their bytes are in `staging` until the upload is stored or discarded.
    files = models.JSONField()
    # The genre that was chosen for each part. A quick comparison has the parts "known" and "questioned", others "".
    genres = models.JSONField()
    # What its documents get: see `ProvenanceForm`.
    provenance = models.JSONField(default=dict, encoder=DjangoJSONEncoder)

    # Where it was dropped, which sets the preview's defaults. The case is also the one that it makes.
    author = models.ForeignKey(Author, models.PROTECT, null=True)
    case = models.ForeignKey(Case, models.PROTECT, null=True)
    # The rest of the form that it came with: a population's, or a quick comparison's.
    population = models.JSONField(null=True)
    quick = models.JSONField(null=True)

    # What the user has said of single files, as lists of the file's number, a path in it, and the choices.
    answers = models.JSONField(default=list)
    # Its latest reading or storing.
    job = models.OneToOneField(Job, models.PROTECT, null=True)
    preview = models.JSONField(null=True)
    plan = models.JSONField(null=True)
    # The use, name and id of each author that it has made, so that a second attempt makes none again.
    writers = models.JSONField(default=list)
    documents = models.ManyToManyField(Document)
    receipt = models.JSONField(null=True)
    discarded = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.pk])

    @property
    def answered(self) -> dict[tuple[int, str], dict[str, Any]]:
        return {(number, path): choices for number, path, choices in self.answers}

    @property
    def ticked(self) -> list[Author]:
        """The authors who were chosen on a population's form."""
        return list(Author.objects.filter(team=self.team, pk__in=(self.population or {}).get("authors", [])))

    @property
    def is_closed(self) -> bool:
        return self.discarded or self.receipt is not None
