from django.db import models
from django.urls import reverse

from verification.evaluation.choices import CROSS_VALIDATIONS, STRATEGIES
from verification.evaluation.search import Plan
from verification.methods import catalog
from verification.methods.kind import Recipe
from webapp.corpus.models import NAME_LENGTH, Population, Version
from webapp.jobs.models import Job
from webapp.teams.models import TeamRecord


class Model(TeamRecord):
    """A kind fitted to a population, trained in a run, or uploaded."""

    name = models.CharField(max_length=NAME_LENGTH)
    kind = models.CharField(max_length=30)
    settings = models.JSONField()
    seed = models.IntegerField()
    genre = models.CharField(max_length=10)
    population = models.ForeignKey(Population, models.PROTECT, null=True)
    job = models.OneToOneField(Job, models.PROTECT)
    # Of an uploaded model alone: the names of its authors, by its own keys for them.
    authors = models.JSONField(null=True)
    # The saved verifier is in `webapp.files`. A search's runs save none.
    sha256 = models.CharField(max_length=64, blank=True)
    validation = models.JSONField(null=True)
    # It had learned from an author who was erased. The row stays for the comparisons that used it.
    erased = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def recipe(self) -> Recipe:
        return catalog.kind(self.kind).recipe(changes=self.settings, seed=self.seed)


class Split(TeamRecord):
    """All that decides the training, validation and test texts. Runs that share one can be ranked."""

    documents = models.ManyToManyField(Version)
    # Each author's name when it was last used, by id.
    authors = models.JSONField()
    genre = models.CharField(max_length=10)
    words = models.IntegerField()
    hold_out_authors = models.BooleanField()
    seed = models.IntegerField()
    # Of the documents, their authors, the choice to hold out and the seed.
    sha256 = models.CharField(max_length=64)
    # The default kind on the same texts.
    yardstick_job = models.OneToOneField(Job, models.PROTECT, null=True)
    yardstick = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "sha256"], name="one_split")]


class Search(TeamRecord):
    name = models.CharField(max_length=NAME_LENGTH)
    split = models.ForeignKey(Split, models.PROTECT)
    kind = models.CharField(max_length=30)
    settings = models.JSONField()
    # Pairs of a setting and its values. A list, since a grid's order must outlast any database's handling of keys.
    space = models.JSONField()
    strategy = models.CharField(max_length=10, choices=STRATEGIES)
    size = models.IntegerField()
    kept = models.OneToOneField("Run", models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("search", args=[self.pk])

    @property
    def plan(self) -> Plan:
        recipe = catalog.kind(self.kind).recipe(changes=self.settings, seed=self.split.seed)
        return Plan(recipe, dict(self.space), self.strategy, self.size)


class Run(TeamRecord):
    """One training of one model. Its curves are its job's events."""

    model = models.OneToOneField(Model, models.PROTECT)
    split = models.ForeignKey(Split, models.PROTECT)
    # The name and hash of a file of word vectors.
    vectors = models.JSONField(null=True)
    cross_validation = models.CharField(max_length=20, choices=CROSS_VALIDATIONS, blank=True)
    evaluation = models.JSONField(null=True)
    # In a search, a run has an outcome on the validation texts instead.
    search = models.ForeignKey(Search, models.PROTECT, null=True)
    number = models.IntegerField(default=0)
    changes = models.JSONField(null=True)
    outcome = models.JSONField(null=True)

    def __str__(self) -> str:
        return self.model.name

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.pk])
