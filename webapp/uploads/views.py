from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Sum
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from verification.intake import viewing
from webapp.pages import PAGE_SIZE, Request, bound, number_in, page, press, role_for, submit
from webapp.teams.models import Role
from webapp.teams.queries import record_for, team_for
from webapp.uploads import actions, entrances, staging
from webapp.uploads.forms import QUESTIONS, UploadForm
from webapp.uploads.models import Upload
from webapp.uploads.planning import PlanForm


def uploads(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id, role_for(request))
    form = UploadForm(**bound(request))
    if begun := submit(form, entrances.anything, request.user, team):
        return redirect(begun)
    found = Upload.objects.filter(team=team).select_related("job", "created_by").order_by("-created_at")
    shown = Paginator(found.defer("files", "answers", "preview", "plan"), PAGE_SIZE).get_page(request.GET.get("page"))
    return page(request, team, "uploads/uploads.html", form=form, shown=shown)


def upload(request: Request, upload_id: UUID) -> HttpResponse:
    upload = record_for(request.user, Upload, upload_id, role_for(request))
    if upload.receipt and "onward" in request.GET and upload.receipt["url"]:
        _tell(request, upload.receipt)
        return redirect(upload.receipt["url"])
    form = None
    if upload.preview and upload.job and not upload.job.is_open:
        form = PlanForm(upload, **bound(request))
        if submit(form, actions.confirm, request.user, upload):
            return redirect(f"{upload.get_absolute_url()}?onward")
    elif request.method == "POST":
        # A second press of the button.
        return redirect(f"{upload.get_absolute_url()}?onward")
    stored = (
        upload.documents.values("author", "author__name", "author__enrolled")
        .annotate(documents=Count("pk"), words=Sum("current__words"))
        .order_by("-words")
    )
    return page(request, upload.team, "uploads/upload.html", upload=upload, form=form, stored=stored[:500])


def _tell(request: Request, receipt: dict[str, Any]) -> None:
    added, already, refused = receipt["documents"], receipt.get("already", 0), receipt["refused"]
    said = [f"Added {added:,} document{pluralize(added)}."]
    said += [f"{already:,} text{pluralize(already, ' was,s were')} there already."] * bool(already)
    said += [f"{refused:,} file{pluralize(refused, ' was,s were')} left out, as the preview said."] * bool(refused)
    messages.success(request, " ".join(said))
    for note in receipt["notes"]:
        messages.warning(request, note)


def _open_question(request: Request, upload: Upload) -> dict[str, Any] | None:
    asked = [each for each in (upload.preview or {}).get("refusals", []) if each["needs"]]
    number = number_in(request, "file", 0)
    return asked[number] if number < len(asked) and request.GET.get("reading", "") == str(upload.job_id) else None


def question(request: Request, upload_id: UUID) -> HttpResponse:
    upload = record_for(request.user, Upload, upload_id, Role.INVESTIGATOR)
    if not (asked := _open_question(request, upload)):
        return page(request, upload.team, "uploads/question.html", upload=upload)
    assert upload.preview
    kind, needs = asked["needs"]["choice"], asked["needs"]
    alike = [
        (each["exhibit"], each["path"])
        for each in upload.preview["refusals"]
        if each["needs"].get("choice") == kind != "transcription"
        and list(each["needs"].get("columns", ())) == list(needs.get("columns", ()))
    ]
    form = QUESTIONS[kind](needs, max(len(alike) - 1, 0), **bound(request))

    def answer(others: bool = False, **_: Any) -> Upload:
        files = alike if others else [(asked["exhibit"], asked["path"])]
        return actions.read_again(request.user, upload, files, **form.choices())

    if submit(form, answer):
        return redirect(upload)
    return page(request, upload.team, "uploads/question.html", upload=upload, asked=asked, form=form)


def original(request: Request, upload_id: UUID) -> HttpResponse:
    """The file that a question is about."""
    upload, view = record_for(request.user, Upload, upload_id, Role.INVESTIGATOR), None
    if asked := _open_question(request, upload):
        view = viewing.of(staging.files(upload)[asked["exhibit"]], asked["path"], max(number_in(request, "from", 1), 1))
    query = f"file={number_in(request, 'file', 0)}&reading={upload.job_id}&"
    return render(request, "corpus/original.html", {"view": view, "query": query})


@require_POST
def read_again(request: Request, upload_id: UUID) -> HttpResponse:
    return _do(request, upload_id, actions.read_again)


@require_POST
def discard(request: Request, upload_id: UUID) -> HttpResponse:
    return _do(request, upload_id, actions.discard)


def _do(request: Request, upload_id: UUID, action: Any) -> HttpResponse:
    upload = record_for(request.user, Upload, upload_id, Role.INVESTIGATOR)
    press(request, None, action, request.user, upload)
    return redirect(upload)
