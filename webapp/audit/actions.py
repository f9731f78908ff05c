from typing import Any

from django.db.models import Model

from webapp.audit.models import Entry
from webapp.teams.models import Team, User


def record(by: User | None, action: str, subject: Model, **details: Any) -> None:
    """Called inside the transaction of the change, so that neither is kept without the other."""
    team_id = subject.pk if isinstance(subject, Team) else getattr(subject, "team_id", None)
    Entry.objects.create(
        team_id=team_id, actor=by, action=action, subject_id=str(subject.pk), subject=str(subject), details=details
    )


def change(by: User | None, action: str, subject: Model, **values: Any) -> None:
    """Set fields, and record what they were and what they became."""
    subject.refresh_from_db(fields=list(values))
    changes = {name: [getattr(subject, name), new] for name, new in values.items() if getattr(subject, name) != new}
    if changes:
        for name in changes:
            setattr(subject, name, values[name])
        subject.save(update_fields=list(changes))
        record(by, action, subject, **changes)
