from io import BytesIO
from tempfile import TemporaryFile

from webapp.exports import actions, bundling, pdf, reporting
from webapp.jobs.models import Job
from workers.monitor import JobMonitor


def report(job: Job) -> None:
    actions.keep(job.export, BytesIO(pdf.render(reporting.of(job.export.case, job.created_by))))


def bundle(job: Job) -> None:
    with TemporaryFile() as file:
        bundling.write(job.export.case, file, JobMonitor(job))
        actions.keep(job.export, file)
