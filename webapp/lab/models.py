from django.db import models
from django.urls import reverse

from verification.methods import catalog
from verification.methods.kind import Recipe
from webapp.corpus.models import NAME_LENGTH, Population, Version
from webapp.jobs.models import Job
from webapp.teams.models import TeamRecord


class Model(TeamRecord):
    """A kind fitted to a population, or trained in a run."""

    name = models.CharField(max_length=NAME_LENGTH)
    kind = models.CharField(max_length=30)
    settings = models.JSONField()
    seed = models.IntegerField()
    genre = models.CharField(max_length=10)
    population = models.ForeignKey(Population, models.PROTECT, null=True)
    job = models.OneToOneField(Job, models.PROTECT)
    # The rest is empty until the job is done. The saved verifier is in `webapp.files`.
    sha256 = models.CharField(max_length=64, blank=True)
    validation = models.JSONField(null=True)

    def __str__(self) -> str:
        return self.name

    @property
    def recipe(self) -> Recipe:
        return catalog.kind(self.kind).recipe(changes=self.settings, seed=self.seed)


class Run(TeamRecord):
    """One training of one model. Its curves are its job's events."""

    model = models.OneToOneField(Model, models.PROTECT)
    documents = models.ManyToManyField(Version)
    # Each author's name when the run began, by id.
    authors = models.JSONField()
    hold_out_authors = models.BooleanField()
    evaluation = models.JSONField(null=True)

    def __str__(self) -> str:
        return self.model.name

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.pk])
