from datetime import date as Date
from typing import Any
from uuid import UUID

from django.forms import model_to_dict
from ninja import Field, Router, Schema

from webapp import searching
from webapp.api import shapes
from webapp.api.base import Body, Call, Wait, own, paged, valid
from webapp.api.retries import once
from webapp.cases.models import Case
from webapp.corpus import actions, population_actions, queries
from webapp.corpus.forms import AuthorForm, DocumentForm, EditAuthorForm, PopulationForm
from webapp.corpus.models import Author, Document, Population
from webapp.lab.models import Model
from webapp.lab.queries import default_model
from webapp.teams.models import Role

router = Router(tags=["Authors, documents and populations"])


class TeamOut(Schema):
    id: UUID
    name: str
    person: str
    role: str


@router.get("team", response=TeamOut)
def get_team(request: Call) -> Any:
    """The token's team, the person that it acts as, and what it may do."""
    role = Role(request.auth.role).label.lower()
    return {"id": request.team.pk, "name": request.team.name, "person": request.user.email, "role": role}


class AuthorOut(shapes.Record):
    name: str
    archived: bool


class AuthorIn(Body):
    name: str


class AuthorChange(Body):
    name: str = ""
    archived: bool = False


@router.get("authors", response=list[AuthorOut])
@paged
def list_authors(request: Call, search: str = "") -> Any:
    found = Author.objects.filter(team=request.team, enrolled=True).select_related("created_by")
    return found.filter(*(searching.holds(term, "name") for term in searching.terms(search))).order_by("name", "pk")


@router.post("authors", response={201: AuthorOut})
@once
def enrol_author(request: Call, body: AuthorIn) -> Any:
    return actions.enrol(request.user, request.team, **valid(AuthorForm(body.dict())))


@router.get("authors/{uuid:author_id}", response=AuthorOut)
def get_author(request: Call, author_id: UUID) -> Any:
    return own(request, Author, author_id)


@router.patch("authors/{uuid:author_id}", response=AuthorOut)
def change_author(request: Call, author_id: UUID, body: AuthorChange) -> Any:
    author = own(request, Author, author_id)
    form = EditAuthorForm(model_to_dict(author) | body.dict(exclude_unset=True))
    return actions.edit_author(request.user, author, **valid(form))


class ExhibitOut(Schema):
    id: UUID
    name: str
    sha256: str
    size: int


class DocumentOut(shapes.Record):
    title: str
    author: UUID | None = Field(alias="author_id")
    genre: str
    language: str
    date: Date | None
    words: int = Field(alias="current.words")
    version: int = Field(alias="current.number")
    archived: bool
    exhibit: ExhibitOut
    source: str
    supplied_by: str
    received: Date | None


class DocumentText(DocumentOut):
    text: str = Field(alias="current.text")


class DocumentChange(Body):
    title: str = ""
    genre: shapes.Genre = "other"
    date: Date | None = None
    archived: bool = False
    source: str = ""
    supplied_by: str = ""
    received: Date | None = None


@router.get("documents", response=list[DocumentOut])
@paged
def list_documents(request: Call, author: UUID | None = None, case: UUID | None = None) -> Any:
    found = own(request, Case, case).questioned.all() if case else Document.objects.filter(team=request.team)
    found = found.filter(author=own(request, Author, author)) if author else found
    return queries.listed(found).select_related("exhibit", "created_by").order_by("created_at", "pk")


@router.get("documents/{uuid:document_id}", response=DocumentText)
def get_document(request: Call, document_id: UUID) -> Any:
    return own(request, Document, document_id)


@router.patch("documents/{uuid:document_id}", response=DocumentOut)
def change_document(request: Call, document_id: UUID, body: DocumentChange) -> Any:
    document = own(request, Document, document_id)
    form = DocumentForm(data=model_to_dict(document) | body.dict(exclude_unset=True))
    return actions.edit_document(request.user, document, **valid(form))


class PopulationModel(Schema):
    id: UUID
    job: shapes.Job
    erased: bool
    eer: float | None = Field(None, alias="validation.eer")
    cllr: float | None = Field(None, alias="validation.cllr")


class PopulationOut(shapes.Record):
    name: str
    version: int
    genre: str
    language: str
    authors: int = Field(alias="author_count")
    words: int
    model: PopulationModel

    @staticmethod
    def resolve_model(population: Population) -> Model:
        return population.model_set.all()[0]


class PopulationIn(Body):
    name: str
    genre: shapes.Genre
    authors: list[UUID]
    previous: UUID | None = Field(None, description="The population that this one revises.")


@router.get("populations", response=list[PopulationOut])
@paged
def list_populations(request: Call) -> Any:
    """The newest version of each."""
    return queries.populations(request.team).select_related("created_by").prefetch_related("model_set__job")


@router.post("populations", response={201: PopulationOut})
@once
def build_population(request: Call, body: PopulationIn) -> Any:
    """From enrolled authors. To build one from files, store an upload with the use `population`."""
    previous = own(request, Population, body.previous) if body.previous else None
    given = valid(PopulationForm(request.team, previous, data=body.dict()))
    return population_actions.build(
        request.user, request.team, previous, given["name"], given["genre"], given["authors"]
    )


@router.get("populations/{uuid:population_id}", response=PopulationOut)
def get_population(request: Call, population_id: UUID, wait: Wait = 0) -> Any:
    own(request, Model, default_model(own(request, Population, population_id)).pk, wait)
    return own(request, Population, population_id)
