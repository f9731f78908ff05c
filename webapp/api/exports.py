from functools import partial
from typing import Any
from uuid import UUID

from django.http import Http404
from ninja import Field, Router

from webapp.api import shapes
from webapp.api.base import Call, Wait, own, paged
from webapp.api.retries import once
from webapp.cases.models import Case
from webapp.downloads import attachment
from webapp.exports import actions
from webapp.exports.models import Export, Kind

router = Router(tags=["Reports and bundles"])
# Without a key the action itself tells a retry from a new wish, by whether anything has changed.
_once = partial(once, needs_key=True)


class ExportOut(shapes.Record):
    case: UUID = Field(alias="case_id")
    kind: str = Field(description="report or bundle")
    job: shapes.Job
    sha256: str
    size: int | None


@router.post("cases/{uuid:case_id}/reports", response={201: ExportOut})
@_once
def make_report(request: Call, case_id: UUID) -> Any:
    """The PDF is an export."""
    return actions.request(request.user, own(request, Case, case_id), Kind.REPORT)


@router.post("cases/{uuid:case_id}/bundles", response={201: ExportOut})
@_once
def make_bundle(request: Call, case_id: UUID) -> Any:
    return actions.request(request.user, own(request, Case, case_id), Kind.BUNDLE)


@router.get("cases/{uuid:case_id}/exports", response=list[ExportOut])
@paged
def list_exports(request: Call, case_id: UUID) -> Any:
    return own(request, Case, case_id).export_set.select_related("job", "created_by").order_by("-created_at")


@router.get("exports/{uuid:export_id}", response=ExportOut)
def get_export(request: Call, export_id: UUID, wait: Wait = 0) -> Any:
    return own(request, Export, export_id, wait)


@router.get("exports/{uuid:export_id}/file")
def download_export(request: Call, export_id: UUID, wait: Wait = 0) -> Any:
    """The PDF or the zip."""
    export = own(request, Export, export_id, wait)
    if request.auth.membership.role < export.role:
        raise Http404
    return attachment(actions.download(request.user, export), export.file_name)
