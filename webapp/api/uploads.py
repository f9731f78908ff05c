import json
from datetime import date
from typing import Any, Literal
from uuid import UUID

from django.utils.datastructures import MultiValueDict
from ninja import Field, File, Form, Router, Schema, UploadedFile

from verification.errors import InputError
from webapp.api import shapes
from webapp.api.base import Body, Call, Invalid, Wait, own, paged, valid
from webapp.api.retries import once
from webapp.cases.models import Case
from webapp.corpus.models import Author
from webapp.uploads import actions
from webapp.uploads.forms import QUESTIONS, UploadForm
from webapp.uploads.models import Upload, Use
from webapp.uploads.planning import PlanForm

router = Router(tags=["Uploads"])
UseName: Any = Literal[tuple(Use.values)]


class SenderOut(Schema):
    name: str
    texts: int
    words: int
    first: str | None
    last: str | None
    excluded: dict[str, int]


class RefusalOut(Schema):
    path: str
    cause: str
    needs: dict[str, Any] = Field(description="If not empty, an answer to this has the file read.")


class UploadLine(shapes.Record):
    title: str
    job: shapes.Job | None
    case: UUID | None = Field(alias="case_id")
    discarded: bool
    documents: int | None = Field(None, alias="receipt.documents", description="How many were stored.")


class UploadOut(UploadLine):
    senders: list[SenderOut]
    refusals: list[RefusalOut] = Field([], alias="preview.refusals")
    notes: list[str] = Field([], alias="receipt.notes", description="What was asked for and could not be done.")

    @staticmethod
    def resolve_senders(upload: Upload) -> list[Any]:
        return [each for senders in (upload.preview or {"parts": {}})["parts"].values() for each in senders]


class UploadIn(Body):
    genre: shapes.Genre = Field("other", description="For files whose format does not say.")
    author: UUID | None = Field(None, description="They are this author's known texts.")
    case: UUID | None = Field(None, description="They are questioned texts in this case.")
    source: str = ""
    supplied_by: str = ""
    received: date | None = None


@router.get("uploads", response=list[UploadLine])
@paged
def list_uploads(request: Call) -> Any:
    found = Upload.objects.filter(team=request.team).select_related("job", "created_by")
    return found.defer("files", "answers", "preview", "plan").order_by("-created_at")


@router.post("uploads", response={201: UploadOut})
@once
def begin_upload(request: Call, body: Form[UploadIn], files: File[list[UploadedFile]]) -> Any:
    """Has the files read. Nothing is stored until you have seen who wrote them, and asked for that."""
    if unknown := set(request.POST) - set(UploadIn.model_fields):
        raise Invalid({name: ["There is no such field."] for name in unknown})
    if body.author and body.case:
        raise InputError("Give an author or a case, and not both.")
    author = own(request, Author, body.author) if body.author else None
    case = own(request, Case, body.case) if body.case else None
    form = UploadForm(data=body.dict(), files=MultiValueDict({"upload_files": files}))
    given = valid(form, upload="files")
    parts = {"": (given["upload"].files, given["genre"])}
    return actions.begin(request.user, request.team, parts, author=author, case=case, provenance=given["provenance"])


@router.get("uploads/{uuid:upload_id}", response=UploadOut)
def get_upload(request: Call, upload_id: UUID, wait: Wait = 0) -> Any:
    return own(request, Upload, upload_id, wait)


@router.delete("uploads/{uuid:upload_id}", response=UploadOut)
def discard_upload(request: Call, upload_id: UUID) -> Any:
    actions.discard(request.user, own(request, Upload, upload_id))
    return own(request, Upload, upload_id)


class AnswerIn(Body):
    path: str = Field(description="Of one of the upload's refusals.")
    order: str = Field("", description="Of its dates: day-first, month-first or none.")
    text: str = Field("", description="The header of a table's column of texts.")
    author: str = ""
    date: str = ""
    headless: bool = False
    transcription: str = ""


@router.post("uploads/{uuid:upload_id}/answers", response=UploadOut)
@once
def answer_question(request: Call, upload_id: UUID, body: AnswerIn) -> Any:
    """Says what a file could not, and has the upload read again."""
    upload = own(request, Upload, upload_id)
    refusals = (upload.preview or {}).get("refusals", [])
    if not (asked := next((each for each in refusals if each["needs"] and each["path"] == body.path), None)):
        raise Invalid({"path": ["Nothing is asked about this file."]})
    valid(form := QUESTIONS[asked["needs"]["choice"]](asked["needs"], 0, data=body.dict()))
    return actions.read_again(request.user, upload, [(asked["exhibit"], body.path)], **form.choices())


class UseIn(Body):
    use: UseName
    name: str = Field("", description="The author to enrol or add to. By default the sender's own name.")


class PlanIn(Body):
    senders: dict[str, UseIn] = Field({}, description="By the sender's name.")
    everyone_else: UseIn | None = Field(None, description="By default, what the page would offer.")
    case: UUID | None = Field(None, description="For questioned texts. By default the upload's, or a new one.")
    population: str = Field("", description="The name of the population, if one is built.")
    compare: bool = Field(False, description="Compare the questioned texts with these known authors at once.")


@router.post("uploads/{uuid:upload_id}/store", response=UploadOut)
@once
def store_upload(request: Call, upload_id: UUID, body: PlanIn) -> Any:
    upload = own(request, Upload, upload_id)
    if not upload.preview:
        raise InputError("This upload has no preview: it is still being read, or has been stored or discarded.")
    offered, chosen = PlanForm(upload), dict(body.senders)
    data = {field.name: field.value() for field in offered}
    for section in offered.sections():
        for row in section.rows:
            if each := chosen.pop(row.sender.name, None):
                data |= {row.use.name: each.use, row.name.name: each.name}
            elif body.everyone_else:
                data |= {row.use.name: "", row.name.name: ""}
        if body.everyone_else:
            data |= {section.use.name: body.everyone_else.use, section.name.name: body.everyone_else.name}
    if chosen:
        raise Invalid(
            {"senders": [f"{json.dumps(name)} is not among the senders that can be chosen." for name in chosen]}
        )
    upload.case = own(request, Case, body.case) if body.case else upload.case
    data |= {"case": upload.case_id, "population": body.population or data["population"], "compare": body.compare}
    return actions.confirm(request.user, upload, **valid(PlanForm(upload, data=data)))
