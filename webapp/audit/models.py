from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from webapp.teams.models import Team, User


class Entry(models.Model):
    at = models.DateTimeField(auto_now_add=True)
    # Null for what concerns an account, or the site.
    team = models.ForeignKey(Team, models.PROTECT, null=True)
    # Null where a worker or a command acted.
    actor = models.ForeignKey(User, models.PROTECT, null=True)
    action = models.CharField(max_length=50)
    subject_id = models.CharField(max_length=36)
    subject = models.TextField()
    details = models.JSONField(default=dict, encoder=DjangoJSONEncoder)

    def __str__(self) -> str:
        return f"{self.action}: {self.subject}"
