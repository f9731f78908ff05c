from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect

from webapp.corpus import actions, queries
from webapp.corpus.forms import AuthorForm, DocumentsForm, EditAuthorForm
from webapp.corpus.models import Author
from webapp.pages import PAGE_SIZE, Request, bound, page, submit
from webapp.teams.models import Role
from webapp.teams.queries import record_for, team_for
from webapp.uploads import entrances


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


def author(request: Request, author_id: UUID, form: DocumentsForm | None = None) -> HttpResponse:
    author = record_for(request.user, Author, author_id)
    return page(
        request,
        author.team,
        "corpus/author.html",
        author=author,
        shown=Paginator(queries.listed(author.document_set.all()), PAGE_SIZE).get_page(request.GET.get("page")),
        amounts=queries.words_by_genre([author])[author.pk],
        timelines=author.timeline_set.select_related("job").order_by("-created_at")[:PAGE_SIZE],
        form=form or DocumentsForm(initial=queries.last_genre(author.document_set.all())),
    )


def add_known(request: Request, author_id: UUID) -> HttpResponse:
    known = record_for(request.user, Author, author_id, Role.INVESTIGATOR)
    form = DocumentsForm(**bound(request))
    if onward := submit(form, entrances.add_known, request.user, known):
        if onward == known:
            messages.success(request, "Added 1 document.")
        return redirect(onward)
    return author(request, author_id, form)


def edit_author(request: Request, author_id: UUID) -> HttpResponse:
    author = record_for(request.user, Author, author_id, Role.INVESTIGATOR)
    form = EditAuthorForm(initial={"name": author.name, "archived": author.archived}, **bound(request))
    if submit(form, actions.edit_author, request.user, author):
        return redirect(author)
    return page(request, author.team, "form.html", form=form, title="Edit author", button="Save")
