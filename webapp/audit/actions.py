import json
from collections.abc import Collection, Sequence
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from webapp.audit import chain
from webapp.audit.models import Entry, Head
from webapp.teams.models import Team, User


def as_details(**details: Any) -> str:
    return json.dumps(details, cls=DjangoJSONEncoder, ensure_ascii=False)


def entry(by: User | None, action: str, subject: Model, /, **details: Any) -> Entry:
    return Entry(
        team_id=subject.pk if isinstance(subject, Team) else getattr(subject, "team_id", None),
        actor=by,
        actor_name=f"{by.name} <{by.email}>" if by else "",
        action=action,
        subject_id=str(subject.pk),
        subject=str(subject),
        details=as_details(**details),
    )


@transaction.atomic(savepoint=False)
def append(entries: Sequence[Entry]) -> None:
    """All of one team."""
    head, _ = Head.objects.select_for_update().get_or_create(chain=entries[0].team_id or "")
    for each in entries:
        each.at = timezone.now()
        chain.seal(each, head)
    Entry.objects.bulk_create(entries)
    head.save()


def record(by: User | None, action: str, subject: Model, /, **details: Any) -> None:
    """Called inside the transaction of the change, so that neither is kept without the other."""
    append([entry(by, action, subject, **details)])


@transaction.atomic
def record_account(by: User | None, action: str, user: User) -> None:
    """In the log of each team that the account opens."""
    for team_id in user.membership_set.order_by("team").values_list("team", flat=True) or [None]:
        made = entry(by, f"account.{action}", user)
        made.team_id = team_id
        append([made])


def change(by: User | None, action: str, subject: Model, /, **values: Any) -> None:
    """Set fields, and record what they were and what they became."""
    subject.refresh_from_db(fields=list(values))
    changes = {name: [getattr(subject, name), new] for name, new in values.items() if getattr(subject, name) != new}
    if changes:
        for name in changes:
            setattr(subject, name, values[name])
        subject.save(update_fields=list(changes))
        said = {
            name: [str(each) if isinstance(each, Model) else each for each in both] for name, both in changes.items()
        }
        record(by, action, subject, **said)


def blank(team: Team, subject_ids: Collection[str]) -> list[int]:
    """Erase what the log says of these subjects. The caller records the entries' numbers, or the chain is broken."""
    written = Entry.objects.filter(team=team).exclude(salt="").exclude(action__in=chain.ERASURES)
    numbers = [number for number, subject in written.values_list("number", "subject_id") if subject in subject_ids]
    # In parts, since SQLite limits the values in one statement.
    for start in range(0, len(numbers), 10_000):
        written.filter(number__in=numbers[start : start + 10_000]).update(subject="", details="", salt="")
    return sorted(numbers)
