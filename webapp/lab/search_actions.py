"""A search is nothing but its runs, which are ordinary jobs."""

from collections.abc import Iterable
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from verification.errors import InputError
from verification.evaluation.search import Outcome, Plan
from webapp.audit import actions as audit
from webapp.corpus.models import NAME_LENGTH, Author
from webapp.jobs import actions as jobs
from webapp.jobs.models import OPEN, Job
from webapp.lab import actions, queries
from webapp.lab.models import Model, Run, Search
from webapp.teams.models import Team, User


def _named(search: Search, ending: str) -> str:
    return search.name[: NAME_LENGTH - len(ending)] + ending


@transaction.atomic
def start(
    by: User,
    team: Team,
    name: str,
    plan: Plan,
    authors: Iterable[Author],
    genre: str,
    hold_out_authors: bool,
    vectors_file: UploadedFile | None = None,
) -> Search:
    recipe, vectors = plan.recipe, actions.store_vectors(team, vectors_file)
    search = Search.objects.create(
        created_by=by,
        team=team,
        name=name or f"{recipe.kind.title} search {team.search_set.count() + 1}",
        split=actions.split_of(by, team, authors, genre, hold_out_authors, recipe.seed),
        kind=recipe.kind.key,
        settings=recipe.settings.model_dump(),
        space=list(plan.space.items()),
        strategy=plan.strategy,
        size=plan.size,
    )
    for number in range(1, plan.size + 1):
        own = {"search": search, "number": number, "vectors": vectors}
        actions.enqueue_run(by, search.split, _named(search, f", run {number}"), recipe, "search", **own)
    audit.record(by, "search.started", search, kind=search.kind, space=search.space, strategy=search.strategy)
    return search


def begin(job: Job, changes: dict[str, Any]) -> None:
    with jobs.writing(job):
        Run.objects.filter(model__job=job).update(changes=changes)
        Model.objects.filter(job=job).update(settings=job.model.settings | changes)


def conclude(job: Job, outcome: Outcome) -> None:
    with jobs.finishing(job):
        Run.objects.filter(model__job=job).update(outcome=vars(outcome))


@transaction.atomic
def cancel(by: User, search: Search) -> None:
    for job in Job.objects.filter(model__run__search=search, state__in=OPEN):
        jobs.cancel(by, job)


@transaction.atomic
def keep_best(by: User, search: Search) -> Run:
    """Its settings are trained again as a run of their own. Only that one is tested, so there is only one."""
    search.refresh_from_db()
    if search.kept and (search.kept.model.job.is_open or search.kept.evaluation):
        return search.kept
    if not (best := queries.best_run(queries.runs_of(search))):
        raise InputError("No run of this search has finished yet.")
    cancel(by, search)
    search.kept = actions.train(by, search.split, _named(search, ", best"), best.model.recipe, vectors=best.vectors)
    search.save(update_fields=["kept"])
    return search.kept
