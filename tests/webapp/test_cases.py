import pytest
from django.utils.html import escape

from tests import writers
from webapp.audit.models import Entry
from webapp.cases import comparison_actions
from webapp.cases.models import Answer, Case, Comparison
from webapp.corpus import actions as corpus
from webapp.corpus.models import Document

KNOWN = "\n\n".join(writers.texts("Cy"))
QUICK = {
    "known": KNOWN,
    "known_genre": "essay",
    "questioned": writers.text("Cy", 9),
    "questioned_genre": "essay",
    "method": "automatic",
}


def quick(cast, **changes):
    return cast.teammate.browser.post(cast.team.get_absolute_url(), QUICK | changes, follow=True)


def compare(cast, casework, *candidates, method="automatic"):
    data = {"questioned": [casework.questioned.pk], "candidates": [each.pk for each in candidates], "method": method}
    return cast.teammate.browser.post(f"/cases/{casework.case.pk}/compare/", data, follow=True).context["comparison"]


@pytest.mark.parametrize(
    ("changes", "kind", "model"),
    [
        ({}, "calibrated", True),
        ({"method": "none"}, "screening", False),
        ({"known_genre": "chat", "questioned_genre": "chat"}, "screening", False),
        ({"known_genre": "chat"}, "screening", True),
    ],
)
def test_a_quick_comparison(cast, casework, work, changes, kind, model):
    waiting = quick(cast, **changes)
    assert "Waiting for a worker" in waiting.text
    work()
    answer = Answer.objects.get()
    assert (answer.result["kind"], bool(answer.comparison.model)) == (kind, model) and answer.log10_lr > 0
    assert answer.finding == "same" or kind == "screening"
    assert escape(answer.result["sentence"]) in cast.viewer.browser.get(answer.get_absolute_url()).text
    assert Entry.objects.filter(subject_id=answer.comparison_id).count() == 2


@pytest.mark.parametrize(
    ("questioned", "cause"),
    [
        ("  ", "Questioned text: This is empty"),
        ("Pay me now.", "too short"),
        (writers.SPANISH, "different languages"),
        (KNOWN, "copied"),
        ("a\0b" * 50, "binary"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_input_names_its_cause_and_keeps_what_was_typed(cast, questioned, cause):
    page = quick(cast, questioned=questioned)
    assert page.status_code == 200 and cause in page.text and escape(KNOWN) in page.text
    assert not Case.objects.exists() and not Document.objects.exists()


def test_plain_files_in_a_quick_comparison_need_no_preview(cast, attach):
    page = quick(cast, known="", known_files=attach(writers.folders(["Cy"])))
    assert page.context["comparison"].answer_set.get().known.count() == 6


def test_several_candidates_give_a_lead(cast, casework, work):
    calibrated = compare(cast, casework, casework.ann, casework.bo)
    screened = compare(cast, casework, casework.ann, casework.bo, method="none")
    work()
    calibrated.refresh_from_db()
    first, second = calibrated.answer_set.order_by("rank")
    assert first.author == casework.ann
    assert first.probability + second.probability + calibrated.none_of_these == pytest.approx(1)
    assert "None of these" in cast.viewer.browser.get(calibrated.get_absolute_url()).text
    page = cast.viewer.browser.get(screened.get_absolute_url()).text
    assert "There are no probabilities" in page and "None of these" not in page
    (_, cells), *_ = cast.viewer.browser.get(casework.case.get_absolute_url()).context["rows"]
    assert {cell.comparison for cell in cells} == {screened}


def test_the_page_explains_and_counts_everyone_tried(cast, casework, work):
    first = compare(cast, casework, casework.ann)
    work()
    page = cast.viewer.browser.get(first.get_absolute_url())
    explanation = page.context["explanation"]
    assert (
        "Topic-blind" in page.text and escape(explanation.habits[0].name) in page.text and 'id="tried"' not in page.text
    )
    for (_, marked), texts in zip(page.context["texts"], (explanation.known, explanation.questioned), strict=True):
        assert ["".join(piece for piece, _ in pieces) for pieces in marked] == texts
    compare(cast, casework, casework.bo)
    assert "2 candidates have been tried" in cast.viewer.browser.get(first.get_absolute_url()).text


def test_marked_text_stays_text(cast, work):
    def markup(text):
        return text.replace(" the ", ' <b>"the</b> ')

    quick(cast, known=markup(KNOWN), questioned=markup(QUICK["questioned"]))
    work()
    page = cast.viewer.browser.get(Answer.objects.get().get_absolute_url()).text
    assert "<mark" in page and "&lt;" in page and '<b>"' not in page and "the</b>" not in page


def test_a_declined_comparison_is_kept_with_its_remedy(cast, casework, work):
    cast.teammate.browser.post(
        f"/authors/{casework.bo.pk}/documents/", {"genre": "essay", "upload": writers.text("Ann", 9)}
    )
    comparison = compare(cast, casework, casework.bo)
    work()
    page = cast.viewer.browser.get(comparison.get_absolute_url()).text
    assert (
        "Declined. The questioned text is copied" in page and "Take the copied text out" in page and "LR " not in page
    )


def test_a_comparison_is_frozen_when_it_is_requested(cast, casework, work):
    before = compare(cast, casework, casework.ann)
    work()
    waiting = compare(cast, casework, casework.ann)
    corpus.edit_author(cast.owner, casework.ann, "Renamed")
    for document in (casework.questioned, *casework.ann.document_set.all()):
        corpus.edit_document(cast.owner, document, genre="chat", archived=True, title="Changed")
    work()
    assert waiting.answer_set.get().result == before.answer_set.get().result
    assert "if Ann wrote the questioned text" in cast.viewer.browser.get(before.get_absolute_url()).text
    assert Entry.objects.get(action="author.edited").details == '{"name": ["Ann", "Renamed"]}'


def test_a_candidate_is_known_in_the_population_by_name(cast, casework):
    corpus.edit_author(cast.owner, casework.ann, "WRITER 2")
    namesake = cast.team.author_set.get(name="Writer 2")
    assert compare(cast, casework, casework.ann).answer_set.get().aliases == [str(namesake.pk)]


def test_history(cast, casework, work):
    compare(cast, casework, casework.ann, casework.bo)
    comparison_actions.compare(
        cast.owner, casework.case, [casework.questioned], [casework.bo], comparison_actions.Method()
    )
    quick(cast, questioned=writers.text("Cy", 9) + " Zanzibar.")
    work()
    Comparison.objects.filter(model=None).update(created_at="2020-02-03T10:00Z")

    def names(**filters):
        page = cast.viewer.browser.get(f"/teams/{cast.team.pk}/history/", filters)
        return [row.record.name[:3] for row in page.context["table"].page.object_list]

    assert names() == ["Aut", "Ann", "Bo", "Bo"]
    assert names(search="zanzibar quick") == ["Aut"]
    assert names(case=casework.case.pk, finding="same") == ["Ann"]
    assert names(author=casework.bo.pk) == ["Bo", "Bo"]
    assert names(model="none") == names(person=cast.owner.pk) == names(until="2020-02-03") == ["Bo"]
    assert names(model="fusion") == names(since="2020-02-04") == names(model=casework.population.model_set.get().pk)
    assert names(sort="finding")[:2] == ["Bo", "Bo"] and names(sort="candidate")[0] == "Ann"
    assert names(since="never") == []
    for _ in range(25):
        comparison_actions.compare(
            cast.owner, casework.case, [casework.questioned], [casework.bo], comparison_actions.Method()
        )
    assert names(page=2) == ["Aut", "Ann", "Bo", "Bo"]
