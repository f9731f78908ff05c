from uuid import UUID

from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from verification.evidence import answer as evidence
from verification.evidence.explanation import Explanation
from webapp.cases import actions, demo, highlights, queries, ruler
from webapp.cases.forms import CaseForm, ComparisonForm, QuickForm
from webapp.cases.models import Case, Comparison
from webapp.corpus import queries as corpus
from webapp.corpus.forms import DocumentsForm
from webapp.jobs.queries import open_jobs
from webapp.pages import PAGE_SIZE, Request, bound, page, role_for, submit
from webapp.teams.models import Role
from webapp.teams.queries import record_for, team_for
from webapp.uploads import entrances

_RECENT = 6


def home(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id, role_for(request))
    form = QuickForm(team, **bound(request))
    if requested := submit(form, entrances.quick_compare, request.user, team):
        return redirect(requested)
    return page(request, team, "cases/home.html", form=form, cases=queries.cases(team)[:_RECENT], jobs=open_jobs(team))


@require_POST
def load_demo(request: Request) -> HttpResponse:
    return redirect(demo.load(request.user))


def cases(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id)
    shown = Paginator(queries.cases(team), PAGE_SIZE).get_page(request.GET.get("page"))
    return page(request, team, "cases/cases.html", shown=shown)


def new_case(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id, Role.INVESTIGATOR)
    form = CaseForm(**bound(request))
    if opened := submit(form, actions.open_case, request.user, team):
        return redirect(opened)
    return page(request, team, "form.html", form=form, title="New case", button="Open case")


def case(request: Request, case_id: UUID) -> HttpResponse:
    case = record_for(request.user, Case, case_id)
    candidates, rows = queries.matrix(case)
    answers = queries.answers(case.team).filter(comparison__case=case)
    return page(
        request,
        case.team,
        "cases/case.html",
        case=case,
        candidates=candidates,
        rows=rows,
        answers=answers[:PAGE_SIZE],
        busy=open_jobs(case.team).filter(comparison__case=case).exists(),
    )


def edit_case(request: Request, case_id: UUID) -> HttpResponse:
    case = record_for(request.user, Case, case_id, Role.INVESTIGATOR)
    form = CaseForm(initial=model_to_dict(case, CaseForm.base_fields), **bound(request))
    if submit(form, actions.edit_case, request.user, case):
        return redirect(case)
    return page(request, case.team, "form.html", form=form, title=f"Edit {case}", button="Save")


def add_questioned(request: Request, case_id: UUID) -> HttpResponse:
    case = record_for(request.user, Case, case_id, Role.INVESTIGATOR)
    form = DocumentsForm(initial=corpus.last_genre(case.questioned.all()), **bound(request))
    if onward := submit(form, entrances.add_questioned, request.user, case):
        return redirect(onward)
    lede = "Texts whose writer is in question. From a chat or a mailbox, you choose the sender next."
    title = f"Add questioned documents to {case}"
    return page(request, case.team, "form.html", form=form, title=title, lede=lede, button="Add")


def compare(request: Request, case_id: UUID) -> HttpResponse:
    case = record_for(request.user, Case, case_id, Role.INVESTIGATOR)
    form = ComparisonForm(case, **bound(request))
    if requested := submit(form, actions.compare, request.user, case):
        return redirect(requested[0] if len(requested) == 1 else case)
    return page(request, case.team, "form.html", form=form, title=f"Compare in {case}", button="Compare")


def comparison(request: Request, comparison_id: UUID) -> HttpResponse:
    comparison = record_for(request.user, Comparison, comparison_id)
    answers = list(queries.answers(comparison.team).filter(comparison=comparison))
    answer = next((each for each in answers if str(each.author_id) == request.GET.get("candidate")), answers[0])
    details: dict[str, object] = {}
    if answer.result:
        result, tried = evidence.Answer(**answer.result), queries.candidates_tried(comparison)
        details = {"tried": tried, "false_lead": result.false_lead(tried), "false_alarm": result.false_lead(1)}
    if answer.explanation:
        details |= highlights.context(Explanation(**answer.explanation))
    return page(
        request,
        comparison.team,
        "cases/comparison.html",
        comparison=comparison,
        answers=answers,
        answer=answer,
        result=answer.result,
        ruler=answer.result and ruler.of(answer.result["log10_lr"], *answer.result["limits"]),
        known=answer.known.select_related("document__exhibit").defer("text").order_by("document__title"),
        **details,
    )
