"""What each job does."""

import logging
from pkgutil import resolve_name

from verification.errors import InputError
from verification.monitor import Stopped
from webapp.jobs import actions as jobs
from webapp.jobs.models import Job

# By name, so that reading a file does not wait for the libraries that training needs.
TASKS = {
    "compare": "workers.compare_tasks:compare",
    **{name: f"workers.lab_tasks:{name}" for name in ("prepare", "train", "search", "yardstick", "admit")},
    **{name: f"workers.upload_tasks:{name}" for name in ("read", "store")},
    **{name: f"workers.lead_tasks:{name}" for name in ("follow", "link")},
    **{name: f"workers.export_tasks:{name}" for name in ("report", "bundle")},
}


def perform(job: Job) -> None:
    """Do a claimed job, and end it whatever happens."""
    try:
        resolve_name(TASKS[job.task])(job)
    except Stopped:
        pass
    except InputError as error:
        jobs.fail(job, str(error))
    except Exception as error:
        logging.getLogger(__name__).exception("Job %s failed", job.pk)
        jobs.fail(job, f"Penmark met a fault of its own ({type(error).__name__}). The server's log has the details.")
