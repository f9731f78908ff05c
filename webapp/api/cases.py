from datetime import date
from typing import Any, Literal
from uuid import UUID

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from ninja import Field, Query, Router, Schema

from verification.evidence import answer as evidence
from verification.evidence.explanation import Explanation
from webapp.api import shapes
from webapp.api.base import Body, Call, Invalid, Wait, own, paged, valid
from webapp.api.retries import once
from webapp.cases import actions, comparison_actions
from webapp.cases.forms import CaseForm, ComparisonForm, NoteForm, ReviewForm
from webapp.cases.history import HistoryFilter
from webapp.cases.models import Answer, Case, Comparison, Status, Verdict
from webapp.cases.views import CaseFilter
from webapp.teams.queries import investigators

router = Router(tags=["Cases and comparisons"])
StatusName: Any = Literal[tuple(Status.values)]
VerdictName: Any = Literal[tuple(Verdict.values)]


class CaseOut(shapes.Record):
    reference: str
    title: str
    status: StatusName
    assignee: str | None = Field(None, alias="assignee.email")


class CaseIn(Body):
    title: str
    reference: str = ""
    assignee: str | None = Field(None, description="An investigator's e-mail address.")


class CaseChange(CaseIn):
    title: str = ""
    status: StatusName = "open"


def _case_form(request: Call, given: dict[str, Any]) -> dict[str, Any]:
    assignee = investigators(request.team).filter(email=(given["assignee"] or "").lower()).first()
    if given["assignee"] and not assignee:
        raise Invalid({"assignee": ["No investigator of this team has this address."]})
    return valid(CaseForm(request.team, data=given | {"assignee": assignee}))


@router.get("cases", response=list[CaseOut])
@paged
def list_cases(request: Call, search: str = "", status: StatusName | None = None) -> Any:
    valid((filtered := CaseFilter(request.team, {"search": search, "status": status})).form)
    return filtered.qs.select_related("created_by")


@router.post("cases", response={201: CaseOut})
@once
def open_case(request: Call, body: CaseIn) -> Any:
    return actions.open_case(request.user, request.team, **_case_form(request, body.dict()))


@router.get("cases/{uuid:case_id}", response=CaseOut)
def get_case(request: Call, case_id: UUID) -> Any:
    return own(request, Case, case_id)


@router.patch("cases/{uuid:case_id}", response=CaseOut)
@transaction.atomic
def change_case(request: Call, case_id: UUID, body: CaseChange) -> Any:
    case, given = own(request, Case, case_id), body.dict(exclude_unset=True)
    status = given.pop("status", None)
    now = {"title": case.title, "reference": case.reference, "assignee": case.assignee and case.assignee.email}
    # A case is edited after it is reopened, and before it is closed.
    if status and status != Status.CLOSED:
        actions.set_status(request.user, case, status)
    if now | given != now:
        actions.edit_case(request.user, case, **_case_form(request, now | given))
    return actions.set_status(request.user, case, status) if status else case


class NoteOut(shapes.Record):
    text: str


class NoteIn(Body):
    text: str


@router.get("cases/{uuid:case_id}/notes", response=list[NoteOut])
@paged
def list_notes(request: Call, case_id: UUID) -> Any:
    return own(request, Case, case_id).note_set.select_related("created_by")


@router.post("cases/{uuid:case_id}/notes", response={201: NoteOut})
@once
def add_note(request: Call, case_id: UUID, body: NoteIn) -> Any:
    return actions.add_note(request.user, own(request, Case, case_id), **valid(NoteForm(body.dict())))


class AnswerLine(Schema):
    author: UUID = Field(alias="author_id")
    candidate: str = Field(alias="name")
    kind: str | None = Field(None, alias="result.kind", description="calibrated, screening or declined")
    finding: str = Field(description="same, different, inconclusive, declined or erased. Empty until answered.")
    log10_lr: float | None
    sentence: str | None = Field(None, alias="result.sentence")
    rank: int
    probability: float | None


class AnswerOut(AnswerLine):
    result: evidence.Answer | None
    explanation: Explanation | None


class ReviewOut(shapes.Record):
    verdict: VerdictName
    reason: str


class ComparisonLine(shapes.Record):
    case: UUID = Field(alias="case_id")
    questioned: UUID = Field(alias="questioned.document_id")
    title: str
    model: UUID | None = Field(alias="model_id")
    job: shapes.Job
    engine: str
    none_of_these: float | None
    prior: float | None
    answers: list[AnswerLine] = Field(alias="answer_set")
    reviews: list[ReviewOut] = Field(alias="review_set")


class ComparisonOut(ComparisonLine):
    answers: list[AnswerOut]  # type: ignore[assignment]

    @staticmethod
    def resolve_answers(comparison: Comparison) -> QuerySet[Answer]:
        return comparison.answer_set.order_by("rank", "name")


class ComparisonFilter(Schema):
    search: str = ""
    case: UUID | None = None
    author: UUID | None = None
    model: str = ""
    finding: str = ""
    review: str = Field("", description="approved, returned or null")
    since: date | None = None
    until: date | None = None


class ComparisonIn(Body):
    questioned: UUID = Field(description="One of the case's documents.")
    candidates: list[UUID]
    model: str = Field("automatic", description=shapes.METHOD)


class ReviewIn(Body):
    verdict: VerdictName
    reason: str


@router.get("comparisons", response=list[ComparisonLine])
@paged
def list_comparisons(request: Call, filters: Query[ComparisonFilter]) -> Any:
    """Those with an answer that passes the filters, newest first."""
    valid((filtered := HistoryFilter(request.team, filters.dict())).form)
    answers = Prefetch("answer_set", Answer.objects.defer("explanation").order_by("rank", "name"))
    return (
        Comparison.objects.filter(pk__in=filtered.qs.values("comparison"))
        .select_related("job", "created_by", "questioned")
        .defer("questioned__text")
        .prefetch_related(answers, "review_set__created_by")
        .order_by("-created_at")
    )


@router.post("cases/{uuid:case_id}/comparisons", response={201: ComparisonOut})
@once
def compare(request: Call, case_id: UUID, body: ComparisonIn) -> Any:
    case = own(request, Case, case_id)
    form = ComparisonForm(
        case, data={"questioned": [body.questioned], "candidates": body.candidates, "method": body.model}
    )
    return comparison_actions.compare(request.user, case, **valid(form, method="model"))[0]


@router.get("comparisons/{uuid:comparison_id}", response=ComparisonOut)
def get_comparison(request: Call, comparison_id: UUID, wait: Wait = 0) -> Any:
    return own(request, Comparison, comparison_id, wait)


@router.post("comparisons/{uuid:comparison_id}/again", response={201: ComparisonOut})
@once
def run_again(request: Call, comparison_id: UUID) -> Any:
    """With today's documents, and the newest version of its population."""
    return comparison_actions.run_again(request.user, own(request, Comparison, comparison_id))


@router.post("comparisons/{uuid:comparison_id}/reviews", response={201: ReviewOut})
@once
def review(request: Call, comparison_id: UUID, body: ReviewIn) -> Any:
    comparison = own(request, Comparison, comparison_id)
    return comparison_actions.review(request.user, comparison, **valid(ReviewForm(body.dict())))
