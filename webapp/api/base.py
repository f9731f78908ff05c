"""What all the routes share: the token, finding records, validation, paging and waiting."""

import time
from collections.abc import Callable
from typing import Annotated, Any
from uuid import UUID

from django.db.models import Model
from django.forms import BaseForm
from django.http import Http404, HttpRequest
from ninja import Field, Schema
from ninja.errors import HttpError
from ninja.pagination import LimitOffsetPagination, paginate
from ninja.security import HttpBearer
from pydantic import ConfigDict

from webapp.jobs.models import OPEN, Job
from webapp.pages import PAGE_SIZE
from webapp.teams.models import Role, Team, Token, User
from webapp.teams.queries import record_for, token_with

Wait = Annotated[int, Field(ge=0, le=600, description="Wait up to so many seconds for its job to end.")]


class Call(HttpRequest):
    """A request whose token is good."""

    auth: Token
    user: User
    team: Team


class Bearer(HttpBearer):
    def authenticate(self, request: Any, token: str) -> Token | None:
        if found := token_with(token):
            # Before anything is looked up, so that it says nothing of what exists.
            if request.method != "GET" and found.role < Role.INVESTIGATOR:
                raise HttpError(403, "This token may only read.")
            request.user, request.team = found.membership.user, found.team
        return found


class Body(Schema):
    """A misspelt field must not be taken for one that was left out."""

    model_config = ConfigDict(extra="forbid")


class Invalid(Exception):
    def __init__(self, fields: dict[str, list[str]]) -> None:
        super().__init__(fields)
        self.fields = fields


def valid(form: BaseForm, **names: str) -> dict[str, Any]:
    """The form's cleaned data. `names` gives the API's name for any field that the form calls otherwise."""
    if not form.is_valid():
        raise Invalid({names.get(name, name): list(map(str, errors)) for name, errors in form.errors.items()})
    return form.cleaned_data


def own[M: Model](request: Call, model: type[M], record_id: UUID, wait: int = 0) -> M:
    """A record of the token's team. Its owner may be in other teams too."""
    record: Any = record_for(request.user, model, record_id)
    if record.team_id != request.team.pk:
        raise Http404
    if wait and (job := record.job):
        deadline = time.monotonic() + wait
        while Job.objects.filter(pk=job.pk, state__in=OPEN).exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        if not Token.objects.filter(pk=request.auth.pk).exists():
            raise HttpError(401, "This token has been revoked.")
        return own(request, model, record_id)
    return record


class Pages(LimitOffsetPagination):
    class Input(Schema):
        limit: int = Field(PAGE_SIZE, ge=1, le=500)
        offset: int = Field(0, ge=0, le=2**31)


paged: Callable[[Callable[..., Any]], Callable[..., Any]] = paginate(Pages)
