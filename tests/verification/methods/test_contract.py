"""What every kind in the catalog must do."""

from functools import cache

import numpy as np
import pytest

from tests import writers
from verification import storage
from verification.errors import InputError
from verification.evaluation.metrics import Tally
from verification.evidence import attribution
from verification.evidence.answer import Candidate, Question
from verification.evidence.answering import answer, answer_all
from verification.evidence.fitting import prepare
from verification.evidence.verifier import Verifier
from verification.methods import catalog
from verification.methods.model import Pairs
from verification.monitor import SILENT, Monitor, Recorder, Stopped
from verification.text import habits, language
from verification.text.text import Text

STRANGERS = "abcdefgh"


@pytest.fixture(scope="module", autouse=True)
def languages_identified_once():
    """Every kind is asked about the same texts."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(language, "_identify", cache(language._identify))
        yield


@pytest.fixture(scope="module", params=catalog.KINDS)
def recipe(request, quick):
    return quick(request.param)


@pytest.fixture(scope="module")
def fitted(recipe):
    monitor = Recorder(SILENT)
    return prepare(writers.documents(writers.crowd(24)), recipe, monitor=monitor, explained=False), monitor


def questions(**kwargs):
    return [
        Question(Candidate(writers.texts(known, **kwargs)), writers.text(writer, 9, **kwargs))
        for known in STRANGERS
        for writer in STRANGERS
    ]


def log10_lrs(asked, verifier):
    return np.array([each.log10_lr for each in answer_all(asked, verifier, validate=False)])


def test_it_tells_strangers_apart(fitted):
    scores, same = log10_lrs(questions(), fitted[0]), np.eye(len(STRANGERS), dtype=bool).ravel()
    assert Tally.of(scores[same], scores[~same]).eer < 0.2
    assert np.median(scores[same]) > 0.3 > -0.3 > np.median(scores[~same])


def test_it_is_guarded_against_a_wrong_population(fitted):
    answers = list(answer_all(questions(genre=writers.CHAT), fitted[0]))
    assert {each.kind for each in answers} == {"screening"}
    # The rejected model has no say, or it would lift every innocent writer a little.
    screened = log10_lrs(questions(genre=writers.CHAT), None)
    assert max(screened) <= 1 and all(each.log10_lr <= max(own, 0) for each, own in zip(answers, screened, strict=True))


@pytest.mark.parametrize(
    ("known", "questioned"),
    [
        ({"count": 1, "sentences": 6}, {}),
        ({"genre": writers.CHAT}, {}),
        ({}, {"genre": writers.CHAT}),
        *(({}, {"sentences": sentences}) for sentences in (3, 7, 20, 65)),
    ],
    ids=["one short known", "known of another genre", "questioned of another genre", *["40", "100", "300", "1000"]],
)
def test_it_accuses_no_stranger_and_does_not_mislead(fitted, known, questioned):
    asked = [
        Question(Candidate(writers.texts(f"s{n}", **known)), writers.text(f"s{n + shift}", 9, **questioned))
        for shift in (0, 1)
        for n in range(30)
    ]
    same, different = log10_lrs(asked, fitted[0]).reshape(2, -1)
    assert different.max() < 2 and Tally.of(same, different).cllr < 1.1
    assert np.mean(same < -1) < 0.1


def test_six_authors_support_no_strong_answer(recipe):
    small = prepare(writers.documents(writers.crowd(6)), recipe, explained=False)
    assert np.abs(log10_lrs(questions(), small)).max() < 2


def test_its_habits_come_from_its_own_scores(fitted):
    known, questioned = writers.texts("a"), writers.text("a", 9)
    whole = answer(Question(Candidate(known), questioned), fitted[0], explain=True)
    top = [habit for habit in whole.explanation.habits if habit.weight > 0][:3]
    for habit in top:
        questioned = habits.without(questioned, habit.name, habits.find(questioned).get(habit.name, []))
    assert top and answer(Question(Candidate(known), questioned), fitted[0]).tie_break < whole.tie_break


def test_an_answer_does_not_depend_on_its_batch(fitted):
    asked = questions()
    alone = [log10_lrs([each], fitted[0])[0] for each in asked[:5]]
    assert alone == pytest.approx(log10_lrs(asked[::-1], fitted[0])[::-1][:5], abs=1e-3)


def test_it_scores_a_text_with_nothing_that_it_knows(fitted):
    odd = [Text(each) for each in ("?", "\ud800 字", "a " * 3000)]
    pairs = Pairs.of([([known], questioned) for known in (Text(writers.text("a", 0)), *odd) for questioned in odd])
    assert np.isfinite(fitted[0].folds[0].model.scores(pairs)).all()


def test_a_saved_model_gives_the_same_answers(fitted):
    loaded = Verifier.load(fitted[0].dump())
    assert list(answer_all(questions()[:9], loaded)) == list(answer_all(questions()[:9], fitted[0]))


def test_it_reports_the_curves_that_it_declares(recipe, fitted):
    reported = {name for point in fitted[1].points for name in point} - {"step"}
    assert reported == {name for chart in recipe.kind.charts for name in chart.names}


def test_it_attributes(recipe):
    asked = [writers.text(writer, 99, sentences=44) for writer in "dcba"]
    authors, shares, _ = attribution.attribute(writers.documents("abcd", 12), asked, recipe)
    assert [authors[row.argmax()] for row in shares] == list("dcba")
    assert shares.sum(1) == pytest.approx(1)


def test_it_stops_when_told_to(recipe):
    class Impatient(Monitor):
        calls = 0

        def progress(self, stage, done, total):
            self.calls += 1
            if self.calls == 3:
                raise Stopped

    with pytest.raises(Stopped):
        prepare(writers.documents(writers.crowd(8), 3), recipe, monitor=Impatient())


def test_every_setting_is_explained_and_bounded(recipe):
    for schema in recipe.kind.settings.model_json_schema()["properties"].values():
        assert schema["description"] and ({"enum", "maxLength"} & set(schema) or schema["minimum"] < schema["maximum"])


def test_a_newer_or_damaged_model_is_refused(monkeypatch):
    with pytest.raises(InputError, match="damaged"):
        storage.load(b"not a model")
    with monkeypatch.context() as patch:
        patch.setattr(storage, "FORMAT", storage.FORMAT + 1)
        newer = storage.dump({})
    with pytest.raises(InputError, match="newer"):
        storage.load(newer)
