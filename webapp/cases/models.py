from django.db import models
from django.urls import reverse

from verification.errors import InputError
from webapp.corpus.models import NAME_LENGTH, Author, Document, Version
from webapp.jobs.models import Job
from webapp.lab.models import Model
from webapp.teams.models import TeamRecord, User


class Status(models.TextChoices):
    OPEN = "open"
    IN_REVIEW = "in_review", "In review"
    CLOSED = "closed"


class Case(TeamRecord):
    reference = models.CharField(max_length=40)
    title = models.CharField(max_length=NAME_LENGTH)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    assignee = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    questioned = models.ManyToManyField(Document)
    candidates = models.ManyToManyField(Author)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "reference"], name="one_case_reference")]

    def __str__(self) -> str:
        return self.reference

    def get_absolute_url(self) -> str:
        return reverse("case", args=[self.pk])

    @property
    def is_closed(self) -> bool:
        return self.status == Status.CLOSED

    def hold_open(self) -> None:
        """Until the end of the caller's transaction."""
        if Case.objects.select_for_update().get(pk=self.pk).is_closed:
            raise InputError(f"The case {self} is closed, and so read-only. An owner can reopen it.")


class Note(TeamRecord):
    case = models.ForeignKey(Case, models.PROTECT)
    text = models.TextField()

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return f"Note in {self.case}"


class Comparison(TeamRecord):
    """One questioned document put to one model. Names and genres are copied, since the originals may change."""

    case = models.ForeignKey(Case, models.PROTECT)
    questioned = models.ForeignKey(Version, models.PROTECT)
    title = models.CharField(max_length=NAME_LENGTH)
    genre = models.CharField(max_length=10)
    # Null where there is no population.
    model = models.ForeignKey(Model, models.PROTECT, null=True)
    job = models.OneToOneField(Job, models.PROTECT)
    candidate_count = models.IntegerField()
    # The version of Penmark that answered.
    engine = models.CharField(max_length=20, blank=True)
    none_of_these = models.FloatField(null=True)
    prior = models.FloatField(null=True)
    # The comparison that this one runs again.
    earlier = models.ForeignKey("self", models.PROTECT, null=True, related_name="later")

    def __str__(self) -> str:
        return f"{self.case}: {self.title}"

    def get_absolute_url(self) -> str:
        return reverse("comparison", args=[self.pk])


class Verdict(models.TextChoices):
    APPROVED = "approved"
    RETURNED = "returned"


class Review(TeamRecord):
    """All of a comparison's reviews are kept, and the latest stands."""

    comparison = models.ForeignKey(Comparison, models.PROTECT)
    verdict = models.CharField(max_length=10, choices=Verdict)
    reason = models.TextField()

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return f"Review of {self.comparison}"


class Finding(models.TextChoices):
    SAME = "same", "Supports the same author"
    DIFFERENT = "different", "Supports a different author"
    INCONCLUSIVE = "inconclusive", "Inconclusive"
    DECLINED = "declined", "Declined"
    # With its candidate. The row stays, so that erasing cannot hide that a comparison was made.
    ERASED = "erased", "Erased"


class Answer(models.Model):
    """One candidate's part of a comparison: the frozen inputs, then the result, which is written once."""

    comparison = models.ForeignKey(Comparison, models.PROTECT)
    author = models.ForeignKey(Author, models.PROTECT)
    name = models.CharField(max_length=NAME_LENGTH)
    known = models.ManyToManyField(Version)
    genres = models.JSONField()
    # The model's own authors who were this candidate, or had the same name.
    aliases = models.JSONField()

    result = models.JSONField(null=True)
    # Apart from the result, since it holds the texts and lists do not need it.
    explanation = models.JSONField(null=True)
    rank = models.IntegerField(default=1)
    probability = models.FloatField(null=True)
    # Copied from the result, to filter and sort by.
    finding = models.CharField(max_length=12, choices=Finding, blank=True)
    log10_lr = models.FloatField(null=True)

    def get_absolute_url(self) -> str:
        return f"{reverse('comparison', args=[self.comparison_id])}?candidate={self.author_id}"
