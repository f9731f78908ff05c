from django.db.models import Q, QuerySet

from webapp.audit import chain
from webapp.audit.models import Entry, Head
from webapp.teams.models import Team


def entries(team: Team) -> QuerySet[Entry]:
    return Entry.objects.filter(team=team).order_by("number")


def head(team: Team) -> Head:
    return Head.objects.filter(chain=team.pk).first() or Head()


def last_change(team: Team) -> int:
    """The number of the last entry that could alter a report or a bundle."""
    # Ends of jobs count, but for those that make exports.
    idle = Q(action__regex=r"^(account|report|bundle|token)\.|\.(downloaded|exported)$")
    idle |= Q(action__startswith="job.", details__regex='"task": "(report|bundle)"')
    return entries(team).exclude(idle).values_list("number", flat=True).last() or 0


def faults(team: Team) -> list[str]:
    last = head(team)
    found = chain.faults(entries(team).filter(number__lte=last.number).iterator(), last)
    # Entries may have come since the head was read, and then the head has moved with them.
    beyond = entries(team).filter(number__gt=last.number).exists() and head(team).number == last.number
    return found + [f"There are entries after {last.number}, which was recorded as the last."] * beyond
