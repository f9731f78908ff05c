from webapp.jobs.models import Job
from webapp.uploads import previewing, storing
from workers.monitor import JobMonitor


def read(job: Job) -> None:
    previewing.preview(job, JobMonitor(job))


def store(job: Job) -> None:
    storing.store(job, JobMonitor(job))
