"""All of a team's comparisons, with one row for each candidate, so that no answer hides behind another."""

from typing import Any
from uuid import UUID

import django_filters as filters
import django_tables2 as tables
from django import forms
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpResponse

from verification.methods import catalog
from webapp.cases import queries
from webapp.cases.models import Answer, Case, Finding
from webapp.corpus.models import Author
from webapp.pages import Request, page
from webapp.teams.models import Team, User
from webapp.teams.queries import team_for

_ROWS = 25
_ONE_LINE = {"td": {"class": "text-nowrap"}}
_SEARCHED = (
    "name",
    "author__name",
    "comparison__title",
    "comparison__case__reference",
    "comparison__case__title",
    "comparison__model__name",
    "comparison__questioned__text",
)


def _day(lookup: str, label: str) -> filters.DateFilter:
    widget = forms.DateInput({"type": "date"})
    return filters.DateFilter("comparison__created_at", f"date__{lookup}", label=label, widget=widget)


class HistoryFilter(filters.FilterSet):
    search = filters.CharFilter(method="by_words", label="Search", max_length=200)
    case = filters.ModelChoiceFilter("comparison__case", queryset=Case.objects.none(), label="Case", empty_label="Any")
    author = filters.ModelChoiceFilter(queryset=Author.objects.none(), label="Author", empty_label="Any")
    model = filters.ChoiceFilter(method="by_model", label="Model", empty_label="Any")
    person = filters.ModelChoiceFilter(
        "comparison__created_by", queryset=User.objects.none(), label="Person", empty_label="Anyone"
    )
    finding = filters.ChoiceFilter(choices=Finding.choices, label="Finding", empty_label="Any")
    since = _day("gte", "From")
    until = _day("lte", "To")

    def __init__(self, team: Team, data: Any) -> None:
        super().__init__(data, queries.answers(team))
        comparisons = team.comparison_set
        self.filters["case"].queryset = team.case_set.order_by("reference")
        self.filters["author"].queryset = team.author_set.filter(enrolled=True).order_by("name")
        askers = Q(pk__in=comparisons.values("created_by")) | Q(pk__in=team.membership_set.values("user"))
        self.filters["person"].queryset = User.objects.filter(askers).order_by("name")
        used = team.model_set.filter(pk__in=comparisons.values("model")).select_related("population").order_by("name")
        self.filters["model"].extra["choices"] = [
            ("none", "Screening, with no population"),
            *((key, f"Any {key}") for key in catalog.KINDS),
            *((str(model.pk), f"{model.population or model} ({model.kind})") for model in used),
        ]

    def by_words(self, answers: QuerySet[Answer], name: str, words: str) -> QuerySet[Answer]:
        for word in words.split():
            answers = answers.filter(Q(*((f"{field}__icontains", word) for field in _SEARCHED), _connector=Q.OR))
        return answers

    def by_model(self, answers: QuerySet[Answer], name: str, value: str) -> QuerySet[Answer]:
        if value in catalog.KINDS:
            return answers.filter(comparison__model__kind=value)
        return answers.filter(comparison__model=None if value == "none" else UUID(value))


class HistoryTable(tables.Table):
    date = tables.DateTimeColumn("j M Y, H:i", accessor="comparison__created_at", verbose_name="Date (UTC)")
    case = tables.Column(
        "Case", "comparison__case", linkify=True, order_by="comparison__case__reference", attrs=_ONE_LINE
    )
    questioned = tables.Column("Questioned", "comparison__title", linkify=lambda record: record.get_absolute_url())
    candidate = tables.TemplateColumn(template_name="cases/candidate.html", order_by="name")
    finding = tables.TemplateColumn(template_name="cases/finding.html", order_by="log10_lr")
    model = tables.Column("Model", "comparison__model__kind", default="screening")
    person = tables.Column("Person", "comparison__created_by__name")

    class Meta:
        attrs = {"class": "table"}


def history(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id)
    filtered = HistoryFilter(team, request.GET)
    table = HistoryTable(filtered.qs if filtered.is_valid() else [])
    tables.RequestConfig(request, paginate=False).configure(table)
    shown = Paginator(table.rows, _ROWS).get_page(request.GET.get("page"))
    table.paginate(per_page=_ROWS, page=shown.number)
    return page(request, team, "cases/history.html", table=table, form=filtered.form, any=team.comparison_set.exists())
