from django.db import models

from webapp.teams.models import Token


class Attempt(models.Model):
    """A POST that has been seen, so that it does not run again. It keeps the id of what was made, and no text."""

    token = models.ForeignKey(Token, models.CASCADE)
    # The caller's key, or empty for the token's latest POST that had none.
    key = models.CharField(max_length=200)
    request_sha256 = models.CharField(max_length=64)
    at = models.DateTimeField(auto_now_add=True, db_index=True)
    # Null while it runs: the model's label, and the record's id.
    made = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["token", "key"], name="one_attempt")]
