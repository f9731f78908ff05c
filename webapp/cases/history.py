"""All of a team's comparisons, with one row for each candidate, so that no answer hides behind another."""

from typing import Any
from uuid import UUID

import django_filters as filters
import django_tables2 as tables
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpResponse, HttpResponseBase

from verification.methods import catalog
from webapp import downloads, searching
from webapp.audit import actions as audit
from webapp.cases import facts, queries
from webapp.cases.models import Answer, Case, Finding, Verdict
from webapp.corpus.models import Author, Version
from webapp.pages import Request, page
from webapp.teams.models import Team, User
from webapp.teams.queries import team_for

_ROWS = 25
_ONE_LINE = {"td": {"class": "text-nowrap"}}
_SEARCHED = ("name", "author__name", "comparison__title", "comparison__case__reference", "comparison__case__title")
# Each exported column, and where it comes from.
_EXPORTED = {
    "comparison": "comparison_id",
    "date": "comparison__created_at",
    "case": "comparison__case__reference",
    "questioned": "comparison__title",
    "genre": "comparison__genre",
    "candidate": "name",
    "state": "comparison__job__state",
    "kind": "result__kind",
    "finding": "finding",
    "strength": "result__strength",
    "log10_lr": "log10_lr",
    "rank": "rank",
    "candidates": "comparison__candidate_count",
    "probability": "probability",
    "known_words": "result__known_words",
    "questioned_words": "result__questioned_words",
    "model": "comparison__model__name",
    "model_kind": "comparison__model__kind",
    "population_version": "comparison__model__population__version",
    "penmark": "comparison__engine",
    "person": "comparison__created_by__name",
    "review": "verdict",
    "sentence": "result__sentence",
}


class HistoryFilter(filters.FilterSet):
    search = filters.CharFilter(method="by_words", label="Search", max_length=200)
    case = filters.ModelChoiceFilter("comparison__case", queryset=Case.objects.none(), label="Case", empty_label="Any")
    author = filters.ModelChoiceFilter(queryset=Author.objects.none(), label="Author", empty_label="Any")
    model = filters.ChoiceFilter(method="by_model", label="Model", empty_label="Any")
    person = filters.ModelChoiceFilter(
        "comparison__created_by", queryset=User.objects.none(), label="Person", empty_label="Anyone"
    )
    finding = filters.ChoiceFilter(choices=Finding.choices, label="Finding", empty_label="Any")
    review = filters.ChoiceFilter(
        "verdict", choices=Verdict.choices, label="Review", empty_label="Any", null_label="Not reviewed"
    )
    since = searching.day("comparison__created_at", "gte", "From")
    until = searching.day("comparison__created_at", "lte", "To")

    def __init__(self, team: Team, data: Any) -> None:
        super().__init__(data, queries.answers(team))
        self.team, comparisons = team, team.comparison_set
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
        for term in searching.terms(words):
            # Each text is searched once, however many answers used it.
            texts = Version.objects.filter(searching.holds(term, "text"), document__team=self.team)
            notes = self.team.note_set.filter(searching.holds(term, "text"))
            reviews = self.team.review_set.filter(searching.holds(term, "reason"))
            answers = answers.filter(
                searching.holds(term, *_SEARCHED, "comparison__model__name")
                | Q(comparison__questioned__in=texts)
                | Q(pk__in=Answer.known.through.objects.filter(version__in=texts).values("answer"))
                | Q(comparison__case__in=notes.values("case"))
                | Q(comparison__in=reviews.values("comparison"))
            )
        return answers

    def by_model(self, answers: QuerySet[Answer], name: str, value: str) -> QuerySet[Answer]:
        if value in catalog.KINDS:
            return answers.filter(comparison__model__kind=value)
        return answers.filter(comparison__model=None if value == "none" else UUID(value))


class HistoryTable(tables.Table):
    tick = tables.TemplateColumn(template_name="cases/tick.html", verbose_name="Pick", orderable=False)
    date = tables.DateTimeColumn("j M Y, H:i", accessor="comparison__created_at", verbose_name="Date (UTC)")
    case = tables.Column(
        "Case", "comparison__case", linkify=True, order_by="comparison__case__reference", attrs=_ONE_LINE
    )
    questioned = tables.Column("Questioned", "comparison__title", linkify=lambda record: record.get_absolute_url())
    candidate = tables.TemplateColumn(template_name="cases/candidate.html", order_by="name")
    finding = tables.TemplateColumn(template_name="cases/finding.html", order_by="log10_lr")
    model = tables.Column("Model", "comparison__model__kind", default="screening")
    person = tables.Column("Person", "comparison__created_by__name")
    review = tables.TemplateColumn(template_name="cases/verdict.html", order_by="verdict")

    class Meta:
        attrs = {"class": "table"}


def history(request: Request, team_id: UUID) -> HttpResponseBase:
    team = team_for(request.user, team_id)
    filtered = HistoryFilter(team, request.GET)
    table = HistoryTable(filtered.qs if filtered.is_valid() else [])
    tables.RequestConfig(request, paginate=False).configure(table)
    if (form := request.GET.get("export")) in downloads.TABLES and filtered.is_valid():
        audit.record(request.user, "history.exported", team, format=form)
        return downloads.table(
            "history", form, list(_EXPORTED), table.data.data.values_list(*_EXPORTED.values()).iterator()
        )
    shown = Paginator(table.rows, _ROWS).get_page(request.GET.get("page"))
    table.paginate(per_page=_ROWS, page=shown.number)
    return page(request, team, "cases/history.html", table=table, form=filtered.form, any=team.comparison_set.exists())


def side_by_side(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id)
    ids = [each for each in request.GET.getlist("answer") if each.isdecimal() and len(each) < 18]
    answers = list(queries.answers(team).filter(pk__in=ids[:3]).order_by("comparison__created_at", "rank"))
    if len(answers) != 2:
        return page(request, team, "cases/side_by_side.html")
    left, right = map(facts.of, answers)
    rows = [(name, left.get(name, ""), right.get(name, "")) for name in left | right]
    known = [each.known.select_related("document").defer("text").order_by("document__title") for each in answers]
    only = [own.exclude(answer=other) for own, other in zip(known, reversed(answers), strict=True)]
    # Texts may differ where their titles and lengths do not.
    others = {"Questioned": len({each.comparison.questioned_id for each in answers}) > 1, "Known": any(only)}
    marked = [(name, one, other, one != other or others.get(name)) for name, one, other in rows]
    return page(request, team, "cases/side_by_side.html", answers=answers, rows=marked, only=only)
