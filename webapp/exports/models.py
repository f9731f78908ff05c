from django.db import models
from django.urls import reverse

from webapp.cases.models import Case
from webapp.jobs.models import Job
from webapp.teams.models import Role, TeamRecord


class Kind(models.TextChoices):
    REPORT = "report"
    BUNDLE = "bundle"


class Export(TeamRecord):
    """A report's PDF or a bundle, as it was made. The file is in `webapp.files`."""

    case = models.ForeignKey(Case, models.PROTECT)
    kind = models.CharField(max_length=10, choices=Kind)
    job = models.OneToOneField(Job, models.PROTECT)
    # The log's last change when it was asked for. Until there is another, it is not made again.
    basis = models.BigIntegerField()
    sha256 = models.CharField(max_length=64, blank=True)
    size = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return f"{self.get_kind_display()} of {self.case}"

    def get_absolute_url(self) -> str:
        return reverse(self.kind, args=[self.case_id])

    @property
    def file_name(self) -> str:
        return f"{self.case} {self.kind} {self.created_at:%Y-%m-%d}.{'pdf' if self.kind == Kind.REPORT else 'zip'}"

    @property
    def role(self) -> Role:
        """That may download it. A bundle holds models, which viewers may not."""
        return Role.VIEWER if self.kind == Kind.REPORT else Role.INVESTIGATOR
