from io import BytesIO
from uuid import UUID

from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from verification import storage
from verification.evaluation.search import Outcome, effects
from verification.methods import catalog, cost
from verification.methods.kind import Kind
from webapp.downloads import attachment
from webapp.lab import actions, queries, search_actions
from webapp.lab.forms import RunForm, SearchForm, UploadForm
from webapp.lab.models import Model, Run, Search
from webapp.pages import PAGE_SIZE, Request, bound, page, press, submit, unchanged
from webapp.tags import setting
from webapp.teams.models import Role
from webapp.teams.queries import record_for, team_for

_TRAINED = {key: kind for key, kind in catalog.KINDS.items() if kind.trained}
_MOST_OVERLAID = 8


def _kind(request: Request) -> Kind:
    if kind := _TRAINED.get(request.GET.get("kind", next(iter(_TRAINED)))):
        return kind
    raise Http404


def _label(run: Run) -> str:
    """A search's runs differ in their settings, and hardly in their names."""
    changes = ", ".join(f"{name} {setting(value)}" for name, value in (run.changes or {}).items())
    return f"Run {run.number}: {changes}" if changes else str(run)


def lab(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id)
    if unchanged(request, queries.activity(team)):
        return HttpResponse(status=204)
    return page(
        request,
        team,
        "lab/lab.html",
        activity=queries.activity(team),
        shown=Paginator(queries.runs(team).filter(search=None), PAGE_SIZE).get_page(request.GET.get("page")),
        searches=queries.searches(team),
        uploads=queries.uploaded_models(team),
        kinds=_TRAINED.values(),
    )


def new_run(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id, Role.INVESTIGATOR)
    form = RunForm(team, _kind(request), **bound(request))
    if started := submit(form, actions.start_run, request.user, team):
        return redirect(started)
    return page(request, team, "lab/new_run.html", form=form, kind=form.kind)


def new_search(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id, Role.INVESTIGATOR)
    form = SearchForm(team, _kind(request), **bound(request))
    if started := submit(form, search_actions.start, request.user, team):
        return redirect(started)
    return page(request, team, "lab/new_run.html", form=form, kind=form.kind, searching=True)


@require_POST
def estimate(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id, Role.INVESTIGATOR)
    form = (SearchForm if "strategy" in request.POST else RunForm)(team, _kind(request), data=request.POST)
    if not form.is_valid():
        return page(request, team, "lab/estimate.html")
    words, plan = sum(author.words for author in form.cleaned_data["authors"]), form.cleaned_data.get("plan")
    seconds = sum(times * cost.seconds(recipe, words) for recipe, times in form.trainings())
    seconds *= queries.slowness(team, form.kind.key)
    return page(request, team, "lab/estimate.html", seconds=seconds, words=words, runs=plan and plan.size)


def run(request: Request, run_id: UUID) -> HttpResponse:
    run = record_for(request.user, Run, run_id)
    kind, names = catalog.kind(run.model.kind), run.split.authors
    settings = [(field.title, run.model.settings[name]) for name, field in kind.settings.model_fields.items()]
    rows = [row | {"name": names[row["author"]]} for row in (run.evaluation or {}).get("by_author", [])]
    works = run.evaluation["test"]["works"] if run.evaluation else []
    return page(
        request,
        run.team,
        "lab/run.html",
        run=run,
        job=run.model.job,
        kind=kind,
        settings=settings,
        by_author=sorted(rows, key=lambda row: row["name"].casefold()),
        chunked=len(set(works)) < len(works),
    )


def search(request: Request, search_id: UUID) -> HttpResponse:
    search = record_for(request.user, Search, search_id)
    if unchanged(request, queries.activity(search.team)):
        return HttpResponse(status=204)
    activity, runs = queries.activity(search.team), queries.runs_of(search)
    fields, varied = catalog.kind(search.kind).settings.model_fields, [name for name, _ in search.space]
    ended = {run.number: Outcome(**run.outcome) for run in runs if run.outcome}
    found = effects(list(ended.values()))
    return page(
        request,
        search.team,
        "lab/search.html",
        search=search,
        activity=activity,
        titles=[fields[name].title for name in varied],
        rows=[(run, [(run.changes or {}).get(name, "") for name in varied]) for run in runs],
        best=queries.best_run(runs),
        open_runs=sum(run.model.job.is_open for run in runs),
        results={
            "effects": [[fields[name].title, gap] for name, gap in found.items()],
            "runs": [[number, each.accuracy, each.pruned, each.changes] for number, each in ended.items()],
        },
    )


@require_POST
def cancel_search(request: Request, search_id: UUID) -> HttpResponse:
    search = record_for(request.user, Search, search_id, Role.INVESTIGATOR)
    search_actions.cancel(request.user, search)
    return redirect(search)


@require_POST
def keep_best(request: Request, search_id: UUID) -> HttpResponse:
    search = record_for(request.user, Search, search_id, Role.INVESTIGATOR)
    return redirect(press(request, None, search_actions.keep_best, request.user, search) or search)


def overlay(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id)
    ids = request.GET.getlist("run")
    try:
        runs = list(queries.runs(team).filter(pk__in=ids[:_MOST_OVERLAID]).order_by("created_at"))
    except ValidationError:
        raise Http404 from None
    fields = {name: field for run in runs for name, field in catalog.kind(run.model.kind).settings.model_fields.items()}
    settings = [(field.title, [run.model.settings.get(name, "") for run in runs]) for name, field in fields.items()]
    series = [
        {"name": _label(run), "metrics": queries.curves(run), "roc": (run.model.validation or {}).get("roc", [])}
        for run in runs
    ]
    return page(
        request,
        team,
        "lab/overlay.html",
        runs=runs,
        series=series,
        differences=[(title, values) for title, values in settings if len(set(values)) > 1],
        one_split=len({run.split_id for run in runs}) == 1,
        tested=any(each["roc"] for each in series),
        left_out=len(ids[_MOST_OVERLAID:]),
    )


def leaderboard(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id)
    if unchanged(request, queries.activity(team)):
        return HttpResponse(status=204)
    activity = queries.activity(team)
    return page(request, team, "lab/leaderboard.html", activity=activity, boards=queries.leaderboards(team))


def upload_model(request: Request, team_id: UUID) -> HttpResponse:
    team = team_for(request.user, team_id, Role.INVESTIGATOR)
    form = UploadForm(**bound(request))
    if submit(form, actions.upload_model, request.user, team):
        return redirect("lab", team.pk)
    lede = "Its calibration comes with it and cannot be checked here, so take a model only from someone you trust."
    return page(request, team, "form.html", form=form, title="Upload a model", lede=lede, button="Upload")


def download_model(request: Request, model_id: UUID) -> HttpResponseBase:
    model = record_for(request.user, Model, model_id, Role.INVESTIGATOR)
    if not model.sha256:
        raise Http404
    if not (content := press(request, None, actions.download, request.user, model)):
        return redirect("lab", model.team_id)
    return attachment(BytesIO(content), model.name + storage.SUFFIX)
