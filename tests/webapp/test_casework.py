import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import writers
from tests.webapp.conftest import HOSTILE, content, originals
from webapp import downloads
from webapp.cases import actions, comparison_actions
from webapp.cases.models import Comparison, Review
from webapp.corpus import actions as corpus
from webapp.corpus import population_actions
from webapp.corpus.models import Document
from webapp.teams import actions as teams

PROVENANCE = {"source": "A seized phone", "supplied_by": "DC Khan", "received": "2026-03-04"}


def test_a_case_has_an_assignee_and_notes_with_their_writers(cast, casework):
    url, browser = casework.case.get_absolute_url(), cast.teammate.browser
    assert "valid choice" in browser.post(f"{url}edit/", {"title": "x", "assignee": cast.viewer.pk}).text
    browser.post(f"{url}edit/", {"title": "A letter", "assignee": cast.teammate.pk})
    seen = cast.viewer.browser.get(url).context["activity"]
    assert cast.viewer.browser.get(url, headers={"X-Seen": seen}).status_code == 204
    for person in (cast.owner, cast.teammate):
        person.browser.post(url, {"text": f"From {person}"})
    page = cast.viewer.browser.get(url, headers={"X-Seen": seen})
    assert [(each.created_by, each.text) for each in page.context["notes"]] == [
        (cast.owner, "From Owner"),
        (cast.teammate, "From Teammate"),
    ]
    listed = f"/teams/{cast.team.pk}/cases/?assignee={cast.teammate.pk}&status=open&search=LETTER"
    assert list(browser.get(listed).context["shown"]) == [casework.case]
    teams.change_member(cast.owner, cast.team.membership_set.get(user=cast.teammate), None)
    assert "Not assigned" in cast.viewer.browser.get(url).text


def test_documents_keep_their_provenance(cast, casework, drop, store):
    browser = cast.teammate.browser
    browser.post(f"/authors/{casework.ann.pk}/documents/", {"genre": "essay", "upload": "Pasted."} | PROVENANCE)
    store(drop({"cy.zip": writers.zipped(writers.folders(["Cy"], 2))}, **PROVENANCE))
    pasted, *read = Document.objects.filter(**PROVENANCE).order_by("created_at")
    assert len(read) == 2 and "DC Khan" in browser.get(pasted.get_absolute_url()).text
    change = {"title": "x", "genre": "essay", "source": "A laptop", "whole_exhibit": "on"}
    browser.post(f"/documents/{read[0].pk}/edit/", change)
    assert set(Document.objects.filter(source="A laptop")) == set(read)


def test_a_closed_case_is_read_only(cast, casework, ask, drop, store, attach, work):
    comparison, case, document = ask(casework.ann), casework.case.get_absolute_url(), casework.questioned
    preview = drop({"late.txt": writers.text("Bo", 7)}, f"{case}documents/")
    browser = cast.teammate.browser
    browser.post(f"{comparison.get_absolute_url()}again/")
    assert "has not ended" in browser.post(f"{case}status/", {"status": "closed"}, follow=True).text
    work()
    browser.post(f"{case}status/", {"status": "closed"})
    entries = cast.team.entry_set.count()
    attempts = [
        (case, {"text": "x"}),
        (f"{case}edit/", {"title": "x"}),
        (f"{case}documents/", {"genre": "essay", "upload": "Some words."}),
        (f"{case}documents/", {"genre": "essay", "upload_files": attach({"a.txt": "Some words."})}),
        (f"{case}compare/", {"questioned": document.pk, "candidates": casework.bo.pk, "method": "none"}),
        (f"{case}linkings/new/", {"accounts": [casework.ann.pk, casework.bo.pk], "method": "none"}),
        (comparison.get_absolute_url(), {"verdict": "approved", "reason": "x"}),
        (f"{comparison.get_absolute_url()}again/", {}),
        (f"/documents/{document.pk}/edit/", {"title": "x", "genre": "chat"}),
        (f"/documents/{document.pk}/exclude/", {"number": 1, "passage": "the", "reason": "x"}),
        (f"/documents/{document.pk}/remove/", {}),
    ]
    for url, data in attempts:
        assert "is closed, and so read-only" in cast.owner.browser.post(url, data, follow=True).text, url
    assert cast.team.entry_set.count() == entries
    assert "is closed, and so read-only" in store(preview).text and casework.case.questioned.count() == 1
    assert "Only an owner" in browser.post(f"{case}status/", {"status": "open"}, follow=True).text
    assert "Add note" in cast.owner.browser.post(f"{case}status/", {"status": "open"}, follow=True).text


def test_a_second_investigator_reviews_with_a_reason(cast, casework, ask):
    url, approval = ask(casework.ann).get_absolute_url(), {"verdict": "approved", "reason": "Checked."}
    assert "Save review" not in cast.teammate.browser.get(url).text
    assert "Nobody reviews their own" in cast.teammate.browser.post(url, approval).text
    assert "Reason: This field is required" in cast.owner.browser.post(url, approval | {"reason": " "}).text
    (waiting,) = comparison_actions.compare(
        cast.teammate, casework.case, [casework.questioned], [casework.bo], comparison_actions.Method()
    )
    cast.owner.browser.post(waiting.get_absolute_url(), approval)
    assert not Review.objects.exists()
    cast.owner.browser.post(url, {"verdict": "returned", "reason": "Wrong genre."})
    page = cast.owner.browser.post(url, approval, follow=True).text
    assert "Approved by" in page and "Wrong genre." in page

    def found(**query):
        return [
            each.name
            for each in cast.viewer.browser.get(f"/teams/{cast.team.pk}/history/", query).context["table"].data
        ]

    assert (found(review="approved"), found(review="returned"), found(review="null")) == (["Ann"], [], ["Bo"])
    assert found(search='"wrong GENRE"') == ["Ann"] and found(search='"genre wrong"') == []


def test_history_searches_known_texts_and_notes_in_any_script(cast, casework, ask):
    corpus.add_known(cast.owner, casework.bo, originals("Bo", [writers.text("Bo", 8) + " ΑΘΗΝΑ\nбыла (50%)"]), "essay")
    ask(casework.ann, casework.bo, model=False)
    actions.add_note(cast.owner, casework.case, "Ask Émile")
    for words, count in (('"αθηνα БЫЛА"', 1), ("(50%)", 1), ("émile", 2), ("émile αθηνα", 1), ("_", 0), (".*é", 0)):
        page = cast.viewer.browser.get(f"/teams/{cast.team.pk}/history/", {"search": words})
        assert len(page.context["table"].rows) == count, words


def test_running_again_uses_todays_population_and_shows_what_differed(cast, casework, ask):
    first = ask(casework.ann)
    crowd = cast.team.author_set.filter(enrolled=False)
    newer = population_actions.build(cast.owner, cast.team, casework.population, "Essayists", "essay", crowd)
    (added,) = corpus.add_known(cast.owner, casework.ann, originals("New", [writers.text("Ann", 7)]), "essay")
    page = cast.owner.browser.post(f"{first.get_absolute_url()}again/", follow=True)
    again = Comparison.objects.get(earlier=first)
    assert again.model.population == newer and "Beside the earlier answer" in page.text
    url, ids = f"/teams/{cast.team.pk}/history/side-by-side/", [each.answer_set.get().pk for each in (again, first)]
    page = cast.viewer.browser.get(url, {"answer": ids})
    differing = {name for name, *_, differs in page.context["rows"] if differs}
    assert {"Population", "Known", "Examiner"} < differing and not {"Case", "Questioned", "Seed"} & differing
    assert [list(each) for each in page.context["only"]] == [[], [added.current]]
    assert "Pick exactly two" in cast.viewer.browser.get(url, {"answer": [ids[0], "x"]}).text
    assert (
        "Pick exactly two"
        in cast.outsider.browser.get(url.replace(str(cast.team.pk), str(cast.other.pk)), {"answer": ids}).text
    )
    corpus.edit_author(cast.owner, casework.ann, "Ann", archived=True)
    assert "archived is left out" in cast.owner.browser.post(f"{first.get_absolute_url()}again/", follow=True).text


def test_history_exports_what_is_filtered(cast, casework, ask):
    corpus.edit_author(cast.owner, casework.bo, HOSTILE)
    answer = ask(casework.ann, casework.bo).answer_set.get(author=casework.bo)
    url = f"/teams/{cast.team.pk}/history/?author={casework.bo.pk}&sort=finding&export="
    (row,) = json.loads(content(cast.viewer.browser.get(f"{url}json")))
    assert (row["candidate"], row["log10_lr"], row["kind"]) == (HOSTILE, answer.log10_lr, "calibrated")
    (row,) = csv.DictReader(io.StringIO(content(cast.viewer.browser.get(f"{url}csv")).decode("utf-8-sig"), newline=""))
    assert row["candidate"] == f"'{HOSTILE}" and float(row["log10_lr"]) == answer.log10_lr < 0
    assert cast.team.entry_set.filter(action="history.exported", actor=cast.viewer).count() == 2


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@given(text=st.text('=+-@ \t\r\n;,"a', max_size=8))
def test_no_cell_is_a_formula_whatever_separator_is_expected(separator, text):
    saved = content(downloads.table("x", "csv", ["a", "b"], [[text, text]])).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(saved, newline=""), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.lstrip(" ").startswith(("=", "+", "-", "@"))]
