from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from verification.methods import catalog
from webapp.lab import actions, queries
from webapp.lab.forms import RunForm
from webapp.lab.models import Run
from webapp.pages import PAGE_SIZE, Request, bound, page, submit
from webapp.teams.models import Role
from webapp.teams.queries import record_for, team_for

_TRAINED = {key: kind for key, kind in catalog.KINDS.items() if kind.trained}


def lab(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id)
    shown = Paginator(queries.runs(team), PAGE_SIZE).get_page(request.GET.get("page"))
    busy = any(run.model.job.is_open for run in shown)
    return page(request, team, "lab/lab.html", shown=shown, kinds=_TRAINED.values(), busy=busy)


def new_run(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id, Role.INVESTIGATOR)
    kind = _TRAINED.get(request.GET.get("kind", next(iter(_TRAINED))))
    if kind is None:
        raise Http404
    form = RunForm(team, kind, **bound(request))
    if started := submit(form, actions.start_run, request.user, team):
        return redirect(started)
    return page(request, team, "lab/new_run.html", form=form, kind=kind)


def run(request: Request, run_id: UUID) -> HttpResponse:
    run = record_for(request.user, Run, run_id)
    kind = catalog.kind(run.model.kind)
    settings = [(field.title, run.model.settings.get(name)) for name, field in kind.settings.model_fields.items()]
    curves = [(title, ",".join(names)) for title, names in kind.curves.items()]
    return page(
        request, run.team, "lab/run.html", run=run, job=run.model.job, kind=kind, settings=settings, curves=curves
    )
