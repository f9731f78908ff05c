from django.db import models

from webapp.teams.models import Team, User


class Entry(models.Model):
    """One link of a team's chain: see `chain`. Only an erasure changes it, by blanking its content."""

    # Null for what concerns the site, or an account that is in no team.
    team = models.ForeignKey(Team, models.PROTECT, null=True)
    number = models.BigIntegerField()
    at = models.DateTimeField()
    # Null where a worker or a command acted.
    actor = models.ForeignKey(User, models.PROTECT, null=True)
    actor_name = models.TextField(blank=True)
    action = models.CharField(max_length=50, db_index=True)
    subject_id = models.CharField(max_length=36, db_index=True)

    # The content. The details are JSON kept as text, since a database may respell its numbers and order its keys.
    subject = models.TextField()
    details = models.TextField()
    # Without it, an erased name could be guessed from its hash. It is empty once the content is erased.
    salt = models.CharField(max_length=32)

    content_sha256 = models.CharField(max_length=64)
    sha256 = models.CharField(max_length=64, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "number"], name="one_entry_number")]

    def __str__(self) -> str:
        return f"{self.action}: {self.subject}"


class Head(models.Model):
    """A chain's last link. Writers lock it, so that two never take the same number."""

    # The team's id, or empty.
    chain = models.CharField(max_length=36, primary_key=True)
    number = models.BigIntegerField(default=0)
    sha256 = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return f"entry {self.number:,}, {self.sha256}"
