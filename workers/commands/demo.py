"""`penmark demo`: the demo's jobs run here, through the same code that a worker uses."""

import time
from argparse import Namespace

from verification.commands.progress import ProgressBar
from verification.errors import InputError
from workers.commands.site import open_site


def run(options: Namespace) -> None:
    open_site()
    from webapp.cases import demo, queries
    from webapp.jobs import actions as jobs
    from webapp.jobs.models import Queue
    from webapp.jobs.queries import open_jobs
    from webapp.teams.models import User
    from workers.running import look_at

    case = demo.load(User.objects.order_by("pk").first())
    waiting = open_jobs(case.team).exclude(queue=Queue.TRAIN)
    total = waiting.count()
    with ProgressBar() as bar:
        while job := waiting.first():
            bar.progress("Computing the demo", total - waiting.count(), total)
            jobs.reconcile(job.queue)
            look_at(job.pk)
            # A running site's workers may have taken the job.
            time.sleep(0.05)

    answers = queries.answers(case.team).filter(comparison__case=case, comparison__candidate_count=1)
    print(f"Case {case}, in the team {case.team}:")
    for answer in answers.reverse():
        if answer.result is None:
            raise InputError(f"{answer.comparison} has no answer. {answer.comparison.job.error}")
        print(f"  {answer.result['sentence']}")
    print("Run `penmark up` to see it.")
