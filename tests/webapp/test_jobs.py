import pytest
from django.core.management import call_command
from django.utils import timezone

from verification.errors import InputError
from verification.monitor import Stopped
from webapp.jobs import actions
from webapp.jobs.models import Job, Queue, State


@pytest.fixture
def enqueue(cast):
    return lambda after=None: actions.enqueue(cast.owner, cast.team, Queue.TRAIN, "train", "A job", "/", after)


def fall_silent():
    Job.objects.update(touched_at=timezone.now() - 2 * actions.SILENCE)
    actions.reconcile(Queue.TRAIN)


def test_a_job_is_claimed_once_and_left_alone_while_it_beats(enqueue):
    job = enqueue()
    claimed = actions.claim(job.pk)
    actions.reconcile(Queue.TRAIN)
    assert actions.claim(job.pk) is None and actions.heartbeat(claimed)


def test_a_replaced_attempt_can_write_nothing(enqueue):
    first = actions.claim(enqueue().pk)
    actions.report(first, "metric", 1, replace=False)
    fall_silent()
    second = actions.claim(first.pk)
    with pytest.raises(Stopped), actions.finishing(first):
        pytest.fail("the old attempt was let in")
    actions.fail(first, "too late")
    with actions.finishing(second):
        pass
    assert Job.objects.get().state == State.DONE and not second.event_set.filter(name="metric")


def test_a_job_that_always_crashes_fails(enqueue):
    job = enqueue()
    for _ in range(actions.MOST_CRASHES):
        assert actions.claim(job.pk)
        fall_silent()
    assert actions.claim(job.pk) is None and "died 3 times" in Job.objects.get().error


def test_a_job_waits_for_the_one_before_it_and_fails_with_it(cast, enqueue):
    first = enqueue()
    second = enqueue(first)
    assert actions.claim(second.pk) is None
    cast.teammate.browser.post(f"/jobs/{first.pk}/cancel/")
    second.refresh_from_db()
    assert second.state == State.FAILED and "Cancelled by Teammate" in second.error
    with pytest.raises(InputError, match="did not finish"):
        enqueue(first)


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)
