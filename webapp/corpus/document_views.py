from functools import partial
from pathlib import PurePosixPath
from uuid import UUID

from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from verification.errors import InputError
from verification.intake import limits, viewing
from verification.intake.source import File
from webapp import files
from webapp.corpus import actions, marking, versions
from webapp.corpus.forms import DocumentForm, ExcludeForm, RestoreForm
from webapp.corpus.models import Document, Exhibit
from webapp.downloads import attachment
from webapp.pages import Request, bound, number_in, page, press, submit
from webapp.teams.models import Role
from webapp.teams.queries import record_for

_MOST_AS_READ = 200_000


def document(request: Request, document_id: UUID, form: ExcludeForm | None = None) -> HttpResponse:
    document = record_for(request.user, Document, document_id)
    assert document.current
    version = get_object_or_404(document.version_set, number=number_in(request, "version", document.current.number))
    shown = Paginator(range(0, len(document.extraction.text), marking.PAGE), 1).get_page(request.GET.get("page"))
    return page(
        request,
        document.team,
        "corpus/document.html",
        document=document,
        closed=document.is_closed,
        version=version,
        versions=document.version_set.select_related("created_by").defer("text", "exclusions").order_by("-number"),
        shown=shown,
        blocks=marking.blocks(document.extraction, version.marked, (shown.number - 1) * marking.PAGE),
        form=form or ExcludeForm(initial={"number": version.number}),
    )


def original(request: Request, document_id: UUID) -> HttpResponse:
    """The part of the exhibit where one of the document's messages stands."""
    document = record_for(request.user, Document, document_id)
    exhibit, placed = document.exhibit, document.extraction.placed
    number = min(number_in(request, "message", 0), len(placed) - 1)
    message = placed[number]
    file = File(exhibit.name, exhibit.size, partial(files.unchecked, exhibit.team_id, exhibit.sha256))
    # A large one would take seconds to hash, and is checked when it is downloaded.
    opened = files.checked if exhibit.size <= limits.DOCUMENT_BYTES else files.unchecked
    if exhibit.erased:
        return render(request, "corpus/original.html", {"error": "The original was erased."})
    try:
        opened(exhibit.team_id, exhibit.sha256).close()
    except InputError as error:
        return render(request, "corpus/original.html", {"error": error})
    view = viewing.of(file, exhibit.name + message.member, max(number_in(request, "from", message.line), 1))
    as_read = "" if view else document.extraction.text[:_MOST_AS_READ]
    context = {"view": view, "as_read": as_read, "message": message, "query": f"message={number}&"}
    return render(request, "corpus/original.html", context)


@require_POST
def exclude(request: Request, document_id: UUID) -> HttpResponse:
    changed = record_for(request.user, Document, document_id, Role.INVESTIGATOR)
    form = ExcludeForm(**bound(request))
    if submit(form, versions.exclude, request.user, changed):
        return _back(request, changed)
    return document(request, document_id, form)


@require_POST
def restore(request: Request, document_id: UUID) -> HttpResponse:
    changed = record_for(request.user, Document, document_id, Role.INVESTIGATOR)
    press(request, RestoreForm(**bound(request)), versions.restore, request.user, changed)
    return _back(request, changed)


def _back(request: Request, document: Document) -> HttpResponse:
    number = number_in(request, "page", 1)
    return redirect(document.get_absolute_url() + f"?page={number}" * (number > 1))


def edit_document(request: Request, document_id: UUID) -> HttpResponse:
    document = record_for(request.user, Document, document_id, Role.INVESTIGATOR)
    form = DocumentForm(initial=model_to_dict(document), **bound(request))
    if submit(form, actions.edit_document, request.user, document):
        return redirect(document)
    return page(request, document.team, "form.html", form=form, title="Edit document", button="Save")


def download(request: Request, exhibit_id: UUID) -> HttpResponseBase:
    exhibit = record_for(request.user, Exhibit, exhibit_id)
    if not (stream := press(request, None, actions.download, request.user, exhibit)):
        return redirect(exhibit.document_set.first() or exhibit.team)
    return attachment(stream, PurePosixPath(exhibit.name).name)
