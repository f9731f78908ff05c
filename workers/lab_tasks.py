"""What the jobs that make models do."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from verification import storage
from verification.evaluation import searching
from verification.evidence import assembly, fitting, performance, training
from verification.evidence.verifier import Verifier
from verification.methods.kind import Recipe
from verification.methods.model import Pairs
from verification.text.text import Text
from webapp import files
from webapp.corpus.queries import as_documents
from webapp.jobs.models import Job
from webapp.lab import actions, queries, search_actions
from workers.monitor import JobMonitor


def prepare(job: Job) -> None:
    model = job.model
    assert model.population
    documents = as_documents(model.population.members.all())
    _keep(job, fitting.prepare(documents, model.recipe, model.genre, JobMonitor(job)))


def train(job: Job) -> None:
    run = job.model.run
    documents, split = as_documents(run.split.documents.all()), run.split
    with _with_vectors(job, job.model.recipe) as recipe:
        trained = training.train(
            documents, recipe, split.hold_out_authors, split.genre, JobMonitor(job), run.cross_validation
        )
    _keep(job, replace(trained.verifier, names=split.authors), trained.evaluation)


def search(job: Job) -> None:
    run = job.model.run
    assert run.search
    plan, earlier, split = run.search.plan, queries.outcomes(run.search), run.split
    # Chosen once, since a checkpoint fits only the settings that it was made with.
    changes = run.changes or plan.suggest(run.number - 1, earlier)
    search_actions.begin(job, changes)
    passages = assembly.read(as_documents(split.documents.all()))
    division = training.Division.of(passages, split.hold_out_authors, split.seed)
    with _with_vectors(job, plan.recipe) as recipe:
        outcome = searching.attempt(division, replace(plan, recipe=recipe), changes, earlier, JobMonitor(job))
    search_actions.conclude(job, outcome)


def yardstick(job: Job) -> None:
    split = job.split
    documents = as_documents(split.documents.all())
    evaluation = training.yardstick(documents, split.hold_out_authors, split.seed, JobMonitor(job))
    actions.keep_yardstick(job, evaluation)


def admit(job: Job) -> None:
    """An uploaded model is opened here, in a process of its own, before any comparison may use it."""
    verifier = Verifier.load(files.read(job.team_id, job.model.sha256))
    with storage.damage():
        verifier.folds[0].model.scores(Pairs.of([([Text("A known text.")], Text("A questioned text."))]))
        validation = performance.report(verifier)
    actions.keep(job, job.model.sha256, validation)


@contextmanager
def _with_vectors(job: Job, recipe: Recipe) -> Iterator[Recipe]:
    vectors = job.model.run.vectors
    with TemporaryDirectory() as folder:
        if vectors:
            # Under its own name, which tells its format and stands in any message.
            recipe = replace(recipe, vectors=Path(folder, vectors["name"]))
            Path(folder, vectors["name"]).write_bytes(files.read(job.team_id, vectors["sha256"]))
        yield recipe


def _keep(job: Job, verifier: Verifier, evaluation: dict[str, Any] | None = None) -> None:
    actions.keep(job, files.save(job.team_id, verifier.dump()), performance.report(verifier), evaluation)
