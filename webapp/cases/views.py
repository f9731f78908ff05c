from typing import Any
from uuid import UUID

import django_filters as filters
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from webapp import searching
from webapp.audit.queries import head
from webapp.cases import actions, demo, queries
from webapp.cases.forms import CaseForm, NoteForm, QuickForm, StatusForm
from webapp.cases.models import Case, Status
from webapp.corpus import queries as corpus
from webapp.corpus.forms import DocumentsForm
from webapp.jobs.queries import open_jobs
from webapp.pages import PAGE_SIZE, Request, bound, page, press, role_for, submit, unchanged
from webapp.teams.models import Role, Team, User
from webapp.teams.queries import investigators, record_for, team_for
from webapp.uploads import entrances

_RECENT = 6


def home(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id, role_for(request))
    form = QuickForm(team, **bound(request))
    if requested := submit(form, entrances.quick_compare, request.user, team):
        return redirect(requested)
    return page(
        request,
        team,
        "cases/home.html",
        form=form,
        cases=queries.cases(team).exclude(status=Status.CLOSED)[:_RECENT],
        jobs=open_jobs(team),
    )


@require_POST
def load_demo(request: Request) -> HttpResponse:
    return redirect(demo.load(request.user))


class CaseFilter(filters.FilterSet):
    search = filters.CharFilter(method="by_words", label="Search", max_length=200)
    status = filters.ChoiceFilter(choices=Status.choices, label="Status", empty_label="Any")
    assignee = filters.ModelChoiceFilter(queryset=User.objects.none(), label="Assignee", empty_label="Anyone")

    def __init__(self, team: Team, data: Any) -> None:
        super().__init__(data, queries.cases(team))
        self.filters["assignee"].queryset = investigators(team)

    def by_words(self, cases: QuerySet[Case], name: str, words: str) -> QuerySet[Case]:
        return cases.filter(*(searching.holds(term, "reference", "title") for term in searching.terms(words)))


def cases(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id)
    filtered = CaseFilter(team, request.GET)
    shown = Paginator(filtered.qs if filtered.is_valid() else [], PAGE_SIZE).get_page(request.GET.get("page"))
    return page(request, team, "cases/cases.html", shown=shown, form=filtered.form, any=team.case_set.exists())


def new_case(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id, Role.INVESTIGATOR)
    form = CaseForm(team, initial={"assignee": request.user}, **bound(request))
    if opened := submit(form, actions.open_case, request.user, team):
        return redirect(opened)
    return page(request, team, "form.html", form=form, title="New case", button="Open case")


def case(request: Request, case_id: UUID) -> HttpResponse:
    case = record_for(request.user, Case, case_id, role_for(request))
    # Whatever changes a case is logged, a teammate's work too.
    if unchanged(request, activity := str(head(case.team).number)):
        return HttpResponse(status=204)
    form = NoteForm(**bound(request))
    if submit(form, actions.add_note, request.user, case):
        return redirect(case)
    candidates, rows = queries.matrix(case)
    return page(
        request,
        case.team,
        "cases/case.html",
        case=case,
        candidates=candidates,
        rows=rows,
        answers=queries.answers(case.team).filter(comparison__case=case)[:PAGE_SIZE],
        linkings=case.linking_set.select_related("job").defer("result").order_by("-created_at"),
        notes=case.note_set.select_related("created_by"),
        form=form,
        activity=activity,
    )


def edit_case(request: Request, case_id: UUID) -> HttpResponse:
    case = record_for(request.user, Case, case_id, Role.INVESTIGATOR)
    form = CaseForm(case.team, initial=model_to_dict(case, CaseForm.base_fields), **bound(request))
    if submit(form, actions.edit_case, request.user, case):
        return redirect(case)
    return page(request, case.team, "form.html", form=form, title=f"Edit {case}", button="Save")


@require_POST
def set_status(request: Request, case_id: UUID) -> HttpResponse:
    case = record_for(request.user, Case, case_id, Role.INVESTIGATOR)
    press(request, StatusForm(request.POST), actions.set_status, request.user, case)
    return redirect(case)


def add_questioned(request: Request, case_id: UUID) -> HttpResponse:
    case = record_for(request.user, Case, case_id, Role.INVESTIGATOR)
    form = DocumentsForm(initial=corpus.last_genre(case.questioned.all()), **bound(request))
    if onward := submit(form, entrances.add_questioned, request.user, case):
        return redirect(onward)
    lede = "Texts whose writer is in question. From a chat or a mailbox, you choose the sender next."
    title = f"Add questioned documents to {case}"
    return page(request, case.team, "form.html", form=form, title=title, lede=lede, button="Add")
