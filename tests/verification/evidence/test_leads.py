import numpy as np
import pytest

from tests import writers
from verification.errors import InputError
from verification.evidence.answer import Candidate
from verification.evidence.linking import link
from verification.evidence.takeover import Usual
from verification.evidence.timeline import Watch


def dated(*turns, **kwargs):
    texts = [
        writers.text(writer, 20 + 50 * turn + n, **kwargs)
        for turn, (writer, count) in enumerate(turns)
        for n in range(count)
    ]
    return [(f"2026-01-{day:02}", text) for day, text in enumerate(texts, 1)]


@pytest.fixture(scope="module")
def watch(verifier):
    return Watch(verifier, writers.documents(writers.crowd(45)))


def test_a_takeover_is_found_where_it_began(watch):
    messages = dated(("Ann", 6), ("Bo", 4))
    found = watch.follow(messages[::-1], "essay")
    assert found.alarm and (found.change.message, found.change.first_date) == (7, "2026-01-07")
    assert [each.log10_lr > 0 for each in found.points] == [each.message < 7 for each in found.points]
    assert (found.streams, found.authors) == (45, 45) and found == watch.follow(messages, "essay")


def test_one_writer_raises_no_alarm(watch):
    found = [watch.follow(dated((name, 10)), "essay") for name in ("Ann", "Bo", "Cy")]
    assert all(each.false_alarms > 0.05 for each in found)


def test_a_takeover_is_found_after_one_long_message_and_where_the_owner_returns(watch):
    long = [("2025-12-01", " ".join(text for _, text in dated(("Ann", 4))))]
    assert watch.follow(long + dated(("Bo", 2)), "essay").alarm
    returning = watch.follow(dated(("Ann", 6), ("Bo", 2), ("Ann", 5)), "essay")
    assert returning.alarm and returning.change.message == 7


def test_the_owner_is_left_out_of_the_population(watch):
    assert watch.follow(dated(("Writer 3", 10)), "essay", frozenset(["Writer 3"])).authors == 44


def test_no_rate_is_given_without_a_population_that_fits(watch, verifier):
    messages = dated(("Ann", 6), ("Bo", 4))
    unrated = [
        (Watch().follow(messages), "no population"),
        (watch.follow(messages, "chat"), "genre"),
        (watch.follow(dated(("Ann", 6), ("Bo", 4), genre=writers.CHAT)), "population"),
        (Watch(verifier, writers.documents(writers.crowd(6))).follow(messages), "Too few"),
        (watch.follow([*messages[:6], ("2026-02-01", writers.SPANISH * 9)]), "different languages"),
    ]
    for found, cause in unrated:
        assert found.false_alarms is None and not found.alarm and cause in found.reason and found.remedy
    assert all(abs(point.log10_lr) <= 1 for found, _ in unrated[:3] for point in found.points)


@pytest.mark.parametrize(
    ("messages", "cause"), [([], "needs 800"), (dated(("Ann", 2)), "in 2 messages"), ([("May", "x")], "not a date")]
)
def test_too_little_is_refused(messages, cause):
    with pytest.raises(InputError, match=cause):
        Watch().follow(messages)


def test_the_stated_rate_is_not_exceeded():
    random = np.random.default_rng(0)
    rates = [
        Usual(random.normal(size=60), 2000, 60).false_alarms(random.normal(size=times).min(), 2000 * times)
        for times in (1, 10)
        for _ in range(1500)
    ]
    assert 0.02 < np.mean(np.array(rates[:1500]) <= 0.05) < 0.06 and np.mean(np.array(rates[1500:]) <= 0.05) < 0.07


def test_linking_groups_by_writer_in_any_order(verifier):
    names = ["Ann", "Bo", "Cy"] * 2 + ["Di"]
    texts = [Candidate((writers.text(name, number, 60),)) for number, name in enumerate(names)] + [Candidate(("Hi.",))]
    found, backwards = link(texts, verifier), link(texts[::-1], verifier)
    assert sorted(sorted(group.members) for group in found.groups) == [[0, 3], [1, 4], [2, 5]]
    assert found.log10_lrs == [row[::-1] for row in backwards.log10_lrs[::-1]] and set(found.log10_lrs[7]) == {None}
    assert found.kinds == {"calibrated": 21, "declined": 7} and found.reasons == {
        "The questioned text is too short.": 7
    }
    screened = link(texts)
    assert screened.groups == [] and screened.by_chance is None
