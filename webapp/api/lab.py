from typing import Any
from uuid import UUID

from ninja import Field, Router

from verification.methods import catalog
from webapp.api import shapes
from webapp.api.base import Body, Call, Wait, own, paged, valid
from webapp.api.retries import once
from webapp.jobs import actions as jobs
from webapp.jobs.models import Job
from webapp.lab import actions, queries
from webapp.lab.forms import RunForm
from webapp.lab.models import Model, Run

router = Router(tags=["Runs, models and jobs"])


class ModelOut(shapes.Record):
    name: str
    kind: str
    settings: dict[str, Any]
    seed: int
    genre: str
    sha256: str


class RunLine(shapes.Record):
    model: ModelOut
    job: shapes.Job = Field(alias="model.job")
    accuracy: float | None = None
    f1: float | None = None
    eer: float | None = None
    cllr: float | None = None


class RunOut(RunLine):
    curves: list[dict[str, Any]]

    @staticmethod
    def resolve_curves(run: Run) -> Any:
        return queries.curves(run)


class RunIn(Body):
    kind: str = Field(description="See `penmark models`.")
    authors: list[UUID]
    name: str = ""
    genre: shapes.Genre | None = None
    preset: str = "default"
    settings: dict[str, Any] = {}
    seed: int = 0
    hold_out_authors: bool = False
    cross_validation: str = ""


@router.get("runs", response=list[RunLine])
@paged
def list_runs(request: Call) -> Any:
    return queries.runs(request.team).select_related("model__created_by")


@router.post("runs", response={201: RunOut})
@once
def start_run(request: Call, body: RunIn) -> Any:
    (kind := catalog.kind(body.kind)).check_trained()
    settings = kind.recipe(body.preset, body.settings, body.seed).settings.model_dump()
    form = RunForm(request.team, kind, data=body.dict() | {f"setting_{name}": each for name, each in settings.items()})
    return actions.start_run(request.user, request.team, **valid(form))


@router.get("runs/{uuid:run_id}", response=RunOut)
def get_run(request: Call, run_id: UUID, wait: Wait = 0) -> Any:
    own(request, Model, own(request, Run, run_id).model_id, wait)
    return queries.runs(request.team).get(pk=run_id)


@router.get("models", response=list[ModelOut])
@paged
def list_models(request: Call) -> Any:
    """Those that were trained or uploaded. A population gives its own."""
    return queries.trained_models(request.team).select_related("created_by")


@router.get("jobs/{uuid:job_id}", response=shapes.Job)
def get_job(request: Call, job_id: UUID) -> Any:
    return own(request, Job, job_id)


@router.post("jobs/{uuid:job_id}/cancel", response=shapes.Job)
def cancel_job(request: Call, job_id: UUID) -> Any:
    jobs.cancel(request.user, own(request, Job, job_id))
    return own(request, Job, job_id)
