"""One job in a process of its own, so that cancelling is a kill and its memory comes back.

python -m workers.job JOB ATTEMPT
"""

import os
import sys

from workers import processes, site


def main(job_id: str, attempt: str) -> None:
    processes.follow_parent()
    # Pages and comparisons go first.
    os.nice(10)
    site.set_up()
    from webapp.jobs.models import Job
    from workers.tasks import perform

    if job := Job.objects.filter(pk=job_id, attempt=int(attempt)).first():
        perform(job)
    # The next job waits for this process, and unloading torch would take a second.
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
