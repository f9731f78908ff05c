"""What each job does."""

import logging
from collections.abc import Callable
from functools import lru_cache
from uuid import UUID

from verification.errors import InputError
from verification.evidence.answering import answer_candidates
from verification.evidence.verifier import Verifier
from verification.monitor import Stopped
from webapp import files
from webapp.cases import actions as cases
from webapp.cases.queries import questions
from webapp.jobs import actions as jobs
from webapp.jobs.models import Job
from webapp.uploads import previewing, storing
from workers import lab_tasks
from workers.monitor import JobMonitor


@lru_cache(maxsize=4)
def _verifier(team_id: UUID, sha256: str) -> Verifier:
    return Verifier.load(files.read(team_id, sha256))


def compare(job: Job) -> None:
    model, asked = job.comparison.model, questions(job.comparison)
    verifier = _verifier(model.team_id, model.sha256) if model else None
    answers = answer_candidates(list(asked.values()), verifier, JobMonitor(job))
    cases.conclude(job, job.comparison, dict(zip(asked, answers, strict=True)))


TASKS: dict[str, Callable[[Job], None]] = {
    "compare": compare,
    "prepare": lab_tasks.prepare,
    "train": lab_tasks.train,
    "search": lab_tasks.search,
    "yardstick": lab_tasks.yardstick,
    "admit": lab_tasks.admit,
    "read": lambda job: previewing.preview(job, JobMonitor(job)),
    "store": lambda job: storing.store(job, JobMonitor(job)),
}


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
