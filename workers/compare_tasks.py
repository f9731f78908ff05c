from functools import lru_cache
from uuid import UUID

from verification.evidence.answering import answer_candidates
from verification.evidence.verifier import Verifier
from webapp import files
from webapp.cases import comparison_actions
from webapp.cases.queries import questions
from webapp.jobs.models import Job
from webapp.lab.models import Model
from workers.monitor import JobMonitor


@lru_cache(maxsize=4)
def _verifier(team_id: UUID, sha256: str) -> Verifier:
    return Verifier.load(files.read(team_id, sha256))


def verifier_of(model: Model | None) -> Verifier | None:
    return _verifier(model.team_id, model.sha256) if model else None


def compare(job: Job) -> None:
    verifier, asked = verifier_of(job.comparison.model), questions(job.comparison)
    answers = answer_candidates(list(asked.values()), verifier, JobMonitor(job))
    comparison_actions.conclude(job, job.comparison, dict(zip(asked, answers, strict=True)))
