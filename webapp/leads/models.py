from django.db import models
from django.urls import reverse

from verification.genres import GENRES
from webapp.cases.models import Case
from webapp.corpus.models import Author, Version
from webapp.jobs.models import Job
from webapp.lab.models import Model
from webapp.teams.models import TeamRecord


class Lead(TeamRecord):
    # Null where there is no population.
    model = models.ForeignKey(Model, models.PROTECT, null=True)
    job = models.OneToOneField(Job, models.PROTECT)
    versions = models.ManyToManyField(Version)
    # The version of Penmark that answered.
    engine = models.CharField(max_length=20, blank=True)
    result = models.JSONField(null=True)

    class Meta:
        abstract = True


class Timeline(Lead):
    author = models.ForeignKey(Author, models.PROTECT)
    genre = models.CharField(max_length=10, choices=GENRES)
    # The model's own authors who were this one, or had the same name.
    aliases = models.JSONField()

    def __str__(self) -> str:
        return f"Timeline of {self.author}"

    def get_absolute_url(self) -> str:
        return reverse("timeline", args=[self.pk])


class Linking(Lead):
    case = models.ForeignKey(Case, models.PROTECT)
    # Each document's or account's `name`, `url`, `versions`, `genres` and `aliases`.
    items = models.JSONField()

    def __str__(self) -> str:
        return f"Linking in {self.case}"

    def get_absolute_url(self) -> str:
        return reverse("linking", args=[self.pk])
