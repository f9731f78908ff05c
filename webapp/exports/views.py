from uuid import UUID

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect

from webapp.cases.models import Case
from webapp.downloads import attachment
from webapp.exports import actions, reporting
from webapp.exports.contents import Contents
from webapp.exports.models import Export, Kind
from webapp.pages import PAGE_SIZE, Request, page, press, role_for
from webapp.teams.models import Role
from webapp.teams.queries import record_for


def _made(case: Case, kind: Kind) -> dict[str, object]:
    made = list(
        case.export_set.filter(kind=kind).select_related("job", "created_by").order_by("-created_at")[:PAGE_SIZE]
    )
    return {"case": case, "latest": made[0] if made else None, "made": [each for each in made if each.sha256]}


def report(request: Request, case_id: UUID) -> HttpResponse:
    case = record_for(request.user, Case, case_id, role_for(request))
    if request.method == "POST":
        return redirect(actions.request(request.user, case, Kind.REPORT))
    _, *blocks = reporting.of(case, request.user)
    return page(request, case.team, "exports/report.html", blocks=blocks, **_made(case, Kind.REPORT))


def bundle(request: Request, case_id: UUID) -> HttpResponse:
    case = record_for(request.user, Case, case_id, Role.INVESTIGATOR)
    if request.method == "POST":
        return redirect(actions.request(request.user, case, Kind.BUNDLE))
    contents = Contents(case)
    withheld = [
        (each, contents.withheld[each.pk]) for each in contents.originals.values() if each.pk in contents.withheld
    ]
    return page(
        request, case.team, "exports/bundle.html", contents=contents, withheld=withheld, **_made(case, Kind.BUNDLE)
    )


def download(request: Request, export_id: UUID) -> HttpResponseBase:
    export = record_for(request.user, Export, export_id)
    record_for(request.user, Export, export_id, export.role)
    stream = press(request, None, actions.download, request.user, export)
    return attachment(stream, export.file_name) if stream else redirect(export)
