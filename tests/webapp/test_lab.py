import pytest

from tests import writers
from verification.methods import catalog
from webapp.cases import actions as cases
from webapp.lab.models import Run

SETTINGS = catalog.kind("word-cnn").recipe(changes={"epochs": 6}).settings.model_dump() | {"seed": 0}


def start(cast, *authors, **changes):
    data = SETTINGS | {"authors": [author.pk for author in authors]} | changes
    return cast.teammate.browser.post(f"/teams/{cast.team.pk}/lab/new/", data, follow=True)


def test_a_trained_model_answers_with_its_own_scores(cast, casework, work):
    start(cast, casework.ann, casework.bo)
    work()
    run = Run.objects.get()
    events = run.model.job.event_set
    assert [each.data["step"] for each in events.filter(name="metric").order_by("id")] == [1, 2, 3, 4, 5, 6]
    assert sorted(events.get(name="confusion").data["authors"]) == ["Ann", "Bo"]
    assert "The model is saved" in cast.viewer.browser.get(run.get_absolute_url()).text

    by_model, by_screening = (
        cases.compare(cast.owner, casework.case, [casework.questioned], [casework.ann], method)[0]
        for method in (cases.Method(run.model), cases.Method())
    )
    work()
    result = by_model.answer_set.get().result
    assert result["kind"] == "screening" and "The model was trained on this candidate." in result["checks"]
    assert 0 < result["log10_lr"] != by_screening.answer_set.get().log10_lr


@pytest.mark.parametrize(
    ("both", "changes", "cause"),
    [
        (False, {}, "two or more authors"),
        (True, {"hold_out_authors": "on"}, "needs 8 or more"),
        (True, {"genre": "verse"}, "no documents of this genre: Ann, Bo"),
        (True, {"dropout": 7}, "Dropout: Ensure this value is less than or equal to 0.9"),
    ],
)
def test_a_run_that_cannot_work_is_refused_at_once(cast, casework, both, changes, cause):
    page = start(cast, *[casework.ann, casework.bo][: 1 + both], name="Typed", **changes).text
    assert cause in page and 'value="Typed"' in page and not Run.objects.exists()


def test_mixed_genres_are_not_trained_on(cast, casework):
    chat = {"genre": "chat", "upload": writers.text("Bo", 0, genre=writers.CHAT)}
    cast.teammate.browser.post(f"/authors/{casework.bo.pk}/documents/", chat)
    assert "several genres (chat, essay)" in start(cast, casework.ann, casework.bo).text


def test_too_little_text_fails_the_run_with_its_cause(cast, casework, work):
    for author in (casework.ann, casework.bo):
        cast.teammate.browser.post(f"/authors/{author.pk}/documents/", {"genre": "post", "upload": "A few words."})
    run = start(cast, casework.ann, casework.bo, genre="post").context["run"]
    work()
    assert "Failed. There is too little text" in cast.viewer.browser.get(run.get_absolute_url()).text
