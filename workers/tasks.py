"""What each job does."""

import logging
from collections.abc import Callable
from functools import lru_cache
from typing import Any
from uuid import UUID

from verification.errors import InputError
from verification.evidence import fitting, performance
from verification.evidence.answering import answer_candidates
from verification.evidence.verifier import Verifier
from verification.monitor import Stopped
from webapp import files
from webapp.cases import actions as cases
from webapp.cases.queries import questions
from webapp.corpus.queries import as_documents
from webapp.jobs import actions as jobs
from webapp.jobs.models import Job
from webapp.lab import actions as lab
from workers.monitor import JobMonitor


@lru_cache(maxsize=4)
def _verifier(team_id: UUID, sha256: str) -> Verifier:
    return Verifier.load(files.read(team_id, sha256))


def compare(job: Job) -> None:
    model, asked = job.comparison.model, questions(job.comparison)
    verifier = _verifier(model.team_id, model.sha256) if model else None
    answers = answer_candidates(list(asked.values()), verifier, JobMonitor(job))
    cases.conclude(job, job.comparison, dict(zip(asked, answers, strict=True)))


def prepare(job: Job) -> None:
    model = job.model
    assert model.population
    documents = as_documents(model.population.members.all())
    _keep(job, fitting.prepare(documents, model.recipe, model.genre, JobMonitor(job)))


def train(job: Job) -> None:
    model, run = job.model, job.model.run
    monitor = JobMonitor(job, run.authors)
    documents = as_documents(run.documents.all())
    trained = fitting.train(documents, model.recipe, run.hold_out_authors, model.genre, monitor)
    tested = sum(map(sum, trained.counts))
    evaluation = {
        "authors": [run.authors[author] for author in trained.authors],
        "counts": trained.counts,
        "passages": tested,
        "accuracy": sum(row[number] for number, row in enumerate(trained.counts)) / tested,
        "device": monitor.reports["device"],
        "best_epoch": monitor.reports["best_epoch"],
    }
    _keep(job, trained.verifier, evaluation)


def _keep(job: Job, verifier: Verifier, evaluation: dict[str, Any] | None = None) -> None:
    lab.keep(job, files.save(job.team_id, verifier.dump()), performance.report(verifier), evaluation)


TASKS: dict[str, Callable[[Job], None]] = {"compare": compare, "prepare": prepare, "train": train}


def perform(job: Job) -> None:
    """Do a claimed job, and end it whatever happens."""
    try:
        TASKS[job.task](job)
    except Stopped:
        pass
    except InputError as error:
        jobs.fail(job, str(error))
    except Exception as error:
        logging.getLogger(__name__).exception("Job %s failed", job.pk)
        jobs.fail(job, f"Penmark met a fault of its own ({type(error).__name__}). The server's log has the details.")
