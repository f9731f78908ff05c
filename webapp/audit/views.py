from typing import Any
from uuid import UUID

import django_filters as filters
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponseBase

from webapp import downloads, searching
from webapp.audit import actions, queries
from webapp.audit.models import Entry
from webapp.pages import PAGE_SIZE, Request, page
from webapp.teams.models import Role, Team, User
from webapp.teams.queries import team_for

_COLUMNS = (
    *("number", "at", "actor_id", "actor_name", "action", "subject_id"),
    *("subject", "details", "salt", "content_sha256", "sha256"),
)


class LogFilter(filters.FilterSet):
    search = filters.CharFilter(method="by_words", label="Search", max_length=200)
    person = filters.ModelChoiceFilter("actor", queryset=User.objects.none(), label="Person", empty_label="Anyone")
    action = filters.ChoiceFilter(label="Action", empty_label="Any")
    since = searching.day("at", "gte", "From")
    until = searching.day("at", "lte", "To")

    def __init__(self, team: Team, data: Any) -> None:
        entries = queries.entries(team)
        super().__init__(data, entries)
        self.filters["person"].queryset = User.objects.filter(pk__in=entries.values("actor")).order_by("name")
        used = entries.order_by("action").values_list("action", flat=True).distinct()
        self.filters["action"].extra["choices"] = [(each, each) for each in used]

    def by_words(self, entries: QuerySet[Entry], name: str, words: str) -> QuerySet[Entry]:
        for term in searching.terms(words):
            entries = entries.filter(searching.holds(term, "subject", "details", "subject_id"))
        return entries


def log(request: Request, team_id: UUID) -> HttpResponseBase:
    team = team_for(request.user, team_id, Role.OWNER)
    filtered = LogFilter(team, request.GET)
    entries = filtered.qs if filtered.is_valid() else Entry.objects.none()
    if (form := request.GET.get("export")) in downloads.TABLES and filtered.is_valid():
        actions.record(request.user, "log.exported", team, format=form)
        rows = entries.values_list(*_COLUMNS).iterator()
        return downloads.table("audit-log", form, _COLUMNS, rows)
    checked: dict[str, Any] = {}
    if "head" in request.GET:
        given = "".join(filter(str.isalnum, request.GET["head"].lower()))[-64:]
        named = queries.entries(team).filter(sha256=given).first()
        checked = {"checked": True, "faults": queries.faults(team), "given": given, "named": named}
    shown = Paginator(entries.reverse(), PAGE_SIZE).get_page(request.GET.get("page"))
    return page(request, team, "audit/log.html", form=filtered.form, shown=shown, head=queries.head(team), **checked)
