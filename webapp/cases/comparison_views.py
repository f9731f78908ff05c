from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from verification.evidence import answer as evidence
from verification.evidence.explanation import Explanation
from webapp.cases import comparison_actions, highlights, queries, ruler
from webapp.cases.forms import ComparisonForm, ReviewForm
from webapp.cases.models import Case, Comparison
from webapp.pages import Request, bound, page, press, role_for, submit
from webapp.teams.models import Role
from webapp.teams.queries import record_for


def compare(request: Request, case_id: UUID) -> HttpResponse:
    case = record_for(request.user, Case, case_id, Role.INVESTIGATOR)
    form = ComparisonForm(case, **bound(request))
    if requested := submit(form, comparison_actions.compare, request.user, case):
        return redirect(requested[0] if len(requested) == 1 else case)
    return page(request, case.team, "form.html", form=form, title=f"Compare in {case}", button="Compare")


def comparison(request: Request, comparison_id: UUID) -> HttpResponse:
    comparison = record_for(request.user, Comparison, comparison_id, role_for(request))
    form = ReviewForm(**bound(request))
    if submit(form, comparison_actions.review, request.user, comparison):
        return redirect(request.get_full_path())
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
        form=form,
        reviews=list(comparison.review_set.select_related("created_by")),
        earlier=comparison.earlier and comparison.earlier.answer_set.filter(author=answer.author_id).first(),
        **details,
    )


@require_POST
def run_again(request: Request, comparison_id: UUID) -> HttpResponse:
    comparison = record_for(request.user, Comparison, comparison_id, Role.INVESTIGATOR)
    return redirect(press(request, None, comparison_actions.run_again, request.user, comparison) or comparison)
