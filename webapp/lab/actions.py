from collections.abc import Iterable
from typing import Any

from django.db import transaction

from verification.errors import InputError
from verification.evidence.requirements import check_training
from verification.methods import catalog
from verification.methods.kind import Recipe
from webapp.audit import actions as audit
from webapp.corpus import queries as corpus
from webapp.corpus.models import Author, Population
from webapp.jobs import actions as jobs
from webapp.jobs.models import Job, Queue
from webapp.lab.models import Model, Run
from webapp.teams.models import Team, User


def _create_model(job: Job, name: str, recipe: Recipe, genre: str, population: Population | None = None) -> Model:
    return Model.objects.create(
        created_by=job.created_by,
        team=job.team,
        job=job,
        name=name,
        kind=recipe.kind.key,
        settings=recipe.settings.model_dump(),
        seed=recipe.seed,
        genre=genre,
        population=population,
    )


@transaction.atomic
def prepare_model(by: User | None, population: Population) -> Model:
    title, url = f"Preparing {population}", population.get_absolute_url()
    job = jobs.enqueue(by, population.team, Queue.PREPARE, "prepare", title, url)
    return _create_model(job, population.name, catalog.kind().recipe(), population.genre, population)


@transaction.atomic
def start_run(
    by: User, team: Team, name: str, recipe: Recipe, authors: Iterable[Author], genre: str, hold_out_authors: bool
) -> Run:
    """With no `genre`, the authors' documents must all be of one."""
    authors = list(authors)
    check_training(len(authors), hold_out_authors)
    documents = corpus.known(authors).filter(genre=genre) if genre else corpus.known(authors)
    having = {document.author_id for document in documents}
    if lacking := [author.name for author in authors if author.pk not in having]:
        raise InputError(f"These authors have no documents{genre and ' of this genre'}: {', '.join(lacking)}.")
    genres = sorted({document.genre for document in documents})
    if len(genres) > 1:
        raise InputError(
            f"The documents are of several genres ({', '.join(genres)}), and the model would learn those "
            "instead of the authors. Choose one genre."
        )
    names = {str(author.pk): author.name for author in authors}
    run = Run(created_by=by, team=team, authors=names, hold_out_authors=hold_out_authors)
    name = name or f"{recipe.kind.title} {team.run_set.count() + 1}"
    job = jobs.enqueue(by, team, Queue.TRAIN, "train", f"Training {name}", run.get_absolute_url())
    run.model = _create_model(job, name, recipe, genres[0])
    run.save()
    run.documents.add(*(document.current for document in documents if document.current))
    audit.record(by, "run.started", run, kind=recipe.kind.key, settings=run.model.settings, seed=recipe.seed)
    return run


def keep(job: Job, sha256: str, validation: dict[str, Any], evaluation: dict[str, Any] | None = None) -> None:
    with jobs.finishing(job):
        Model.objects.filter(job=job).update(sha256=sha256, validation=validation)
        Run.objects.filter(model__job=job).update(evaluation=evaluation)
        audit.record(None, "model.saved", job.model, sha256=sha256)
