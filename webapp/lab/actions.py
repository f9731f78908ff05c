import hashlib
from collections.abc import Iterable
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.urls import reverse
from django.utils.text import get_valid_filename

from verification import storage
from verification.errors import InputError
from verification.evidence.requirements import check_training
from verification.genres import GENRES
from verification.methods import catalog
from verification.methods.kind import Recipe
from webapp import files
from webapp.audit import actions as audit
from webapp.corpus import queries as corpus
from webapp.corpus.models import NAME_LENGTH, Author, Population
from webapp.jobs import actions as jobs
from webapp.jobs.models import Job, Queue, State
from webapp.lab.models import Model, Run, Split
from webapp.lab.queries import FIGURES
from webapp.teams.models import Team, User


def _create_model(job: Job, name: str, recipe: Recipe, genre: str, **more: Any) -> Model:
    return Model.objects.create(
        created_by=job.created_by,
        team=job.team,
        job=job,
        name=name,
        kind=recipe.kind.key,
        settings=recipe.settings.model_dump(),
        seed=recipe.seed,
        genre=genre,
        **more,
    )


@transaction.atomic
def prepare_model(by: User | None, population: Population) -> Model:
    title, url = f"Preparing {population}", population.get_absolute_url()
    job = jobs.enqueue(by, population.team, Queue.PREPARE, "prepare", title, url)
    return _create_model(job, population.name, catalog.kind().recipe(), population.genre, population=population)


def split_of(by: User, team: Team, authors: Iterable[Author], genre: str, hold_out_authors: bool, seed: int) -> Split:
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
    versions = [document.current for document in documents if document.current]
    members = sorted(f"{document.author_id} {document.current_id}" for document in documents)
    names = {"authors": {str(author.pk): author.name for author in authors}}
    facts = {"genre": genres[0], "hold_out_authors": hold_out_authors, "seed": seed}
    split, new = Split.objects.update_or_create(
        team=team,
        sha256=hashlib.sha256(repr((members, facts)).encode()).hexdigest(),
        defaults=names,
        create_defaults={"created_by": by, "words": sum(each.words for each in versions)} | names | facts,
    )
    if new:
        split.documents.add(*versions)
    return split


def store_vectors(team: Team, upload: UploadedFile | None) -> dict[str, str] | None:
    if not upload:
        return None
    return {"name": get_valid_filename(f"vectors {upload.name}"[-100:]), "sha256": files.save(team.pk, upload.read())}


@transaction.atomic
def start_run(
    by: User,
    team: Team,
    name: str,
    recipe: Recipe,
    authors: Iterable[Author],
    genre: str,
    hold_out_authors: bool,
    cross_validation: str = "",
    vectors_file: UploadedFile | None = None,
) -> Run:
    split = split_of(by, team, authors, genre, hold_out_authors, recipe.seed)
    name = name or f"{recipe.kind.title} {team.run_set.filter(search=None).count() + 1}"
    return train(by, split, name, recipe, vectors=store_vectors(team, vectors_file), cross_validation=cross_validation)


def train(by: User, split: Split, name: str, recipe: Recipe, **more: Any) -> Run:
    run = enqueue_run(by, split, name, recipe, "train", **more)
    audit.record(by, "run.started", run, kind=recipe.kind.key, settings=run.model.settings, seed=recipe.seed)
    if not split.yardstick_job or split.yardstick_job.state in (State.FAILED, State.CANCELLED):
        title, url = f"Measuring {catalog.DEFAULT} beside {name}", reverse("leaderboard", args=[split.team_id])
        split.yardstick_job = jobs.enqueue(by, split.team, Queue.TRAIN, "yardstick", title, url)
        split.save(update_fields=["yardstick_job"])
    return run


def enqueue_run(by: User, split: Split, name: str, recipe: Recipe, task: str, **more: Any) -> Run:
    run = Run(created_by=by, team=split.team, split=split, **more)
    job = jobs.enqueue(by, split.team, Queue.TRAIN, task, f"Training {name}", run.get_absolute_url())
    run.model = _create_model(job, name, recipe, split.genre)
    run.save()
    return run


@transaction.atomic
def upload_model(by: User, team: Team, name: str, file: UploadedFile) -> Model:
    content = file.read()
    state = storage.load(content)
    with storage.damage():
        recipe = catalog.recipe_of(state["model"])
        authors = {str(key): str(state["names"].get(key, key)) for key in state["authors"]}
        genre = state["genre"] if state["genre"] in GENRES else ""
    recipe.kind.check_trained()
    name = name or str(file.name).removesuffix(storage.SUFFIX)[:NAME_LENGTH]
    job = jobs.enqueue(by, team, Queue.PREPARE, "admit", f"Checking {name}", reverse("lab", args=[team.pk]))
    model = _create_model(job, name, recipe, genre, authors=authors, sha256=files.save(team.pk, content))
    audit.record(by, "model.uploaded", model, sha256=model.sha256)
    return model


def download(by: User, model: Model) -> bytes:
    content = files.read(model.team_id, model.sha256)
    audit.record(by, "model.downloaded", model, sha256=model.sha256)
    return content


def keep(job: Job, sha256: str, validation: dict[str, Any], evaluation: dict[str, Any] | None = None) -> None:
    with jobs.finishing(job):
        Model.objects.filter(job=job).update(sha256=sha256, validation=validation)
        Run.objects.filter(model__job=job).update(evaluation=evaluation)
        audit.record(None, "model.saved", job.model, sha256=sha256)


def keep_yardstick(job: Job, evaluation: dict[str, Any]) -> None:
    with jobs.finishing(job):
        figures = {name: evaluation[name] for name in (*FIGURES, "passages")}
        Split.objects.filter(yardstick_job=job).update(yardstick=figures)
