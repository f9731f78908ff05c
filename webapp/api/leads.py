from typing import Any
from uuid import UUID

from ninja import Field, Router, Schema

from verification.evidence import leads
from webapp.api import shapes
from webapp.api.base import Body, Call, Wait, own, valid
from webapp.api.retries import once
from webapp.cases.models import Case
from webapp.corpus.models import Author
from webapp.leads import actions
from webapp.leads.forms import LinkingForm, TimelineForm
from webapp.leads.models import Linking, Timeline

router = Router(tags=["Timelines and linkings"])


class TimelineOut(shapes.Record):
    author: UUID = Field(alias="author_id")
    job: shapes.Job
    result: leads.Timeline | None


class TimelineIn(Body):
    genre: shapes.Genre
    model: str = Field("automatic", description=shapes.METHOD)


@router.post("authors/{uuid:author_id}/timelines", response={201: TimelineOut})
@once
def follow(request: Call, author_id: UUID, body: TimelineIn) -> Any:
    author = own(request, Author, author_id)
    form = TimelineForm(author, data={"genre": body.genre, "method": body.model})
    return actions.follow(request.user, author, **valid(form, method="model"))


@router.get("timelines/{uuid:timeline_id}", response=TimelineOut)
def get_timeline(request: Call, timeline_id: UUID, wait: Wait = 0) -> Any:
    return own(request, Timeline, timeline_id, wait)


class ItemOut(Schema):
    name: str
    url: str


class LinkingOut(shapes.Record):
    case: UUID = Field(alias="case_id")
    job: shapes.Job
    items: list[ItemOut]
    result: leads.Links | None


class LinkingIn(Body):
    questioned: list[UUID] = Field([], description="Documents of the case.")
    accounts: list[UUID] = Field([], description="Enrolled authors.")
    model: str = Field("automatic", description=shapes.METHOD)


@router.post("cases/{uuid:case_id}/linkings", response={201: LinkingOut})
@once
def link(request: Call, case_id: UUID, body: LinkingIn) -> Any:
    case = own(request, Case, case_id)
    form = LinkingForm(case, data=body.dict() | {"method": body.model})
    return actions.link(request.user, case, **valid(form, method="model"))


@router.get("linkings/{uuid:linking_id}", response=LinkingOut)
def get_linking(request: Call, linking_id: UUID, wait: Wait = 0) -> Any:
    return own(request, Linking, linking_id, wait)
