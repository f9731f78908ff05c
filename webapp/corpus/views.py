from collections.abc import Sequence
from pathlib import PurePosixPath
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.utils.http import content_disposition_header

from verification.errors import InputError
from verification.intake.records import Refusal
from webapp.corpus import actions, queries
from webapp.corpus.forms import AuthorForm, AuthorsUploadForm, DocumentForm, DocumentsForm
from webapp.corpus.models import Author, Document, Exhibit
from webapp.pages import PAGE_SIZE, Request, bound, page, submit
from webapp.teams.models import Role
from webapp.teams.queries import record_for, team_for

_MOST_SHOWN = 200_000


def tell(request: Request, added: int, refusals: Sequence[Refusal]) -> None:
    """Say what became of an upload."""
    if added:
        messages.success(request, f"Added {added:,} document{pluralize(added)}.")
    if refusals:
        heading = f"{len(refusals):,} file{pluralize(len(refusals), ' was,s were')} left out:"
        messages.warning(request, "\n".join([heading, *map(str, refusals)]))


def authors(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id)
    search = request.GET.get("search", "").replace("\0", "")
    shown = Paginator(queries.enrolled(team).filter(name__icontains=search), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    amounts = queries.words_by_genre(list(shown))
    rows = [(author, amounts[author.pk]) for author in shown]
    return page(request, team, "corpus/authors.html", shown=shown, rows=rows, search=search)


def enrol(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id, Role.INVESTIGATOR)
    form = AuthorForm(**bound(request))
    if enrolled := submit(form, actions.enrol, request.user, team):
        return redirect(enrolled)
    return page(request, team, "form.html", form=form, title="Enrol an author", button="Enrol")


def upload_authors(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id, Role.INVESTIGATOR)
    form = AuthorsUploadForm(**bound(request))
    if receipt := submit(form, actions.add_authors, request.user, team):
        tell(request, len(receipt.documents), receipt.refusals)
        return redirect("authors", team.pk)
    lede = "Each folder's name becomes an author. Files for an author who is already enrolled are added to theirs."
    return page(request, team, "form.html", form=form, title="Upload authors", lede=lede, button="Upload")


def author(request: Request, author_id: UUID, form: DocumentsForm | None = None) -> HttpResponse:
    author = record_for(request.user, Author, author_id)
    return page(
        request,
        author.team,
        "corpus/author.html",
        author=author,
        shown=Paginator(queries.listed(author.document_set.all()), PAGE_SIZE).get_page(request.GET.get("page")),
        amounts=queries.words_by_genre([author])[author.pk],
        form=form or DocumentsForm(initial=queries.last_genre(author.document_set.all())),
    )


def add_known(request: Request, author_id: UUID) -> HttpResponse:
    known = record_for(request.user, Author, author_id, Role.INVESTIGATOR)
    form = DocumentsForm(**bound(request))
    if receipt := submit(form, actions.add_known, request.user, known):
        tell(request, len(receipt.documents), receipt.refusals)
        return redirect(known)
    return author(request, author_id, form)


def rename_author(request: Request, author_id: UUID) -> HttpResponse:
    author = record_for(request.user, Author, author_id, Role.INVESTIGATOR)
    form = AuthorForm(initial={"name": author.name}, **bound(request))
    if submit(form, actions.rename_author, request.user, author):
        return redirect(author)
    return page(request, author.team, "form.html", form=form, title="Rename author", button="Save")


def document(request: Request, document_id: UUID) -> HttpResponse:
    document = record_for(request.user, Document, document_id)
    return page(request, document.team, "corpus/document.html", document=document, most=_MOST_SHOWN)


def edit_document(request: Request, document_id: UUID) -> HttpResponse:
    document = record_for(request.user, Document, document_id, Role.INVESTIGATOR)
    form = DocumentForm(initial=model_to_dict(document), **bound(request))
    if submit(form, actions.edit_document, request.user, document):
        return redirect(document)
    return page(request, document.team, "form.html", form=form, title="Edit document", button="Save")


def download(request: Request, exhibit_id: UUID) -> HttpResponse:
    exhibit = record_for(request.user, Exhibit, exhibit_id)
    try:
        content = actions.download(request.user, exhibit)
    except InputError as error:
        messages.error(request, str(error))
        return redirect(exhibit.document_set.all()[0])
    # Always an attachment of no particular type, so that a browser never runs what is in it.
    disposition = content_disposition_header(True, PurePosixPath(exhibit.name).name)
    return HttpResponse(content, "application/octet-stream", headers={"Content-Disposition": disposition})
