import hashlib

import pytest
from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.html import escape

from tests import exhibits, writers
from tests.webapp.conftest import content
from webapp.audit.models import Entry
from webapp.cases import comparison_actions
from webapp.cases.queries import questions
from webapp.corpus import marking
from webapp.corpus.models import Author, Document, Population


def upload(cast, url="uploads/", **data):
    return cast.teammate.browser.post(f"/teams/{cast.team.pk}/{url}", {"genre": "essay"} | data, follow=True)


def test_too_many_files_are_refused_with_the_limit(cast, attach, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FILES = 2
    page = upload(cast, upload_files=attach({f"{number}.txt": b"Hi" for number in range(3)}))
    assert page.status_code == 400 and "may hold 2 files" in page.text


def test_the_exhibit_is_the_original_and_a_changed_one_is_not_served(cast, drop, store):
    author, sent = upload(cast, "authors/new/", name="Ann").context["author"], writers.SPANISH.encode("cp1252")
    assert "Added 1 document." in store(drop({"ñ.txt": sent}, f"/authors/{author.pk}/documents/")).text
    document = author.document_set.get()
    assert (document.current.text, document.language) == (writers.SPANISH, "es")
    assert document.exhibit.sha256 == hashlib.sha256(sent).hexdigest()
    url = f"/exhibits/{document.exhibit_id}/download/"
    download = cast.viewer.browser.get(url)
    assert content(download) == sent and download["Content-Disposition"].startswith("attachment")
    next((settings.HOME / "files" / str(cast.team.pk)).rglob(document.exhibit.sha256)).write_bytes(b"altered")
    assert "has been changed" in cast.viewer.browser.get(url, follow=True).text
    assert "has been changed" in cast.viewer.browser.get(f"{document.get_absolute_url()}original/").text


def test_an_author_is_enrolled_once(cast):
    upload(cast, "authors/new/", name="Ann")
    assert "already enrolled" in upload(cast, "authors/new/", name="ANN").text


def test_a_population_is_prepared_then_revised_into_a_new_version(cast, drop, store):
    store(drop({"a.zip": writers.zipped(writers.folders(["Ann", "Bo"], 3))}))
    enrolled = [author.pk for author in Author.objects.all()]
    crowd = {"crowd.zip": writers.zipped(writers.folders(writers.crowd(4), 3))}
    page = store(drop(crowd, f"/teams/{cast.team.pk}/populations/new/", name="Mixed", authors=enrolled))
    first = page.context["population"]
    assert "Equal error rate" in page.text
    assert (first.author_count, first.language, Author.objects.filter(enrolled=True).count()) == (6, "en", 2)

    more = {"more.zip": writers.zipped({"writer 0/new.txt": writers.text("Writer 0", 7), "Cy/1.txt": "Hello"})}
    store(
        drop(more, f"/populations/{first.pk}/revise/", name="Mixed", authors=[each.pk for each in Author.objects.all()])
    )
    second = Population.objects.get(previous=first)
    assert (second.version, second.author_count, second.members.count(), first.members.count()) == (2, 7, 20, 18)


def test_too_small_a_population_stores_nothing(cast, drop, store):
    few = {"few.zip": writers.zipped(writers.folders(writers.crowd(5), 2))}
    page = store(drop(few, f"/teams/{cast.team.pk}/populations/new/", name="Kept name")).text
    assert "needs 6 or more authors" in page and 'value="Kept name"' in page and not Document.objects.exists()


def test_pasted_prose_is_stored_at_once_and_only_once(cast):
    url = upload(cast, "authors/new/", name="Ann").context["author"].get_absolute_url() + "documents/"
    first, again = (cast.teammate.browser.post(url, {"genre": "post", "upload": "A\r\nB"}, follow=True) for _ in "12")
    assert "Added 1 document" in first.text and "already here, as “Pasted text”" in again.text
    assert Document.objects.get().current.text == "A\nB"


def test_excluding_and_restoring_make_versions_and_spare_past_comparisons(cast, casework, drop, store):
    typed, theirs = f"😀 <b>{writers.text('Ann', 9)}\nIn the news.\nIn the  news.", "> Their <i>words"
    store(drop({"a.eml": exhibits.mail(f"{theirs}\n{typed}")}, f"/cases/{casework.case.pk}/documents/"))
    document, browser = Document.objects.get(title="a"), cast.teammate.browser
    (past,) = comparison_actions.compare(
        cast.owner, casework.case, [document], [casework.ann], comparison_actions.Method()
    )
    url = document.get_absolute_url()

    def change(action, number, **data):
        page = browser.post(
            f"{url}{action}/", {"number": number, "reason": "Pasted", "passage": "?"} | data, follow=True
        )
        document.refresh_from_db()
        return page.text

    page = cast.viewer.browser.get(url).text
    assert "Quoted text" in page and f">{escape(theirs)}</del>" in page and "Restore" not in page
    assert escape(theirs) in cast.viewer.browser.get(f"{url}original/").text
    assert "Excluded: Pasted" in change("exclude", 1, passage="In the news.") and "news" not in document.current.text
    assert "has been changed since" in change("restore", 1, start=0) and document.current.number == 2
    assert "not in the text" in change("exclude", 2, passage="Nowhere")
    assert "already excluded" in change("exclude", 2, start=0, end=5)
    # Across the quotation, which must not come back with the rest.
    change("exclude", 2, start=3, end=len(theirs) + 6)
    assert document.current.text == writers.text("Ann", 9)
    change("restore", 3, start=len(theirs) + 1)
    assert document.current.text.startswith("😀 <b>")
    change("restore", 4, start=0)
    assert document.current.text.startswith(f"{theirs}\n😀") and document.version_set.count() == 5
    assert [each.questioned for each in questions(past).values()] == [typed]
    assert "earlier version" in browser.get(f"{url}?version=1").text
    assert Entry.objects.filter(action__startswith="document.passage", actor=cast.teammate).count() == 4


def test_a_long_document_is_shown_whole_page_by_page(cast, drop, store, monkeypatch):
    monkeypatch.setattr(marking, "PAGE", 70)
    store(drop({"chat.txt": exhibits.chat([("Ann", "one two three four <This message was edited>")] * 9)}))
    document = Document.objects.get()
    pages = [cast.viewer.browser.get(document.get_absolute_url(), {"page": n}).context["blocks"] for n in range(1, 7)]
    shown = "".join(piece.text for blocks in pages for block in blocks for piece in block.pieces)
    assert shown == document.extraction.text.replace("\n", "")


def test_documents_from_before_extractions_still_open(transactional_db):
    before = [("corpus", "0001_initial"), ("teams", "0001_initial")]
    MigrationExecutor(connection).migrate(before[:1])
    old = MigrationExecutor(connection).loader.project_state(before).apps.get_model
    team = old("teams", "Team").objects.create(name="Old")
    exhibit = old("corpus", "Exhibit").objects.create(team=team, name="a.txt", sha256="0", size=4)
    document = old("corpus", "Document").objects.create(team=team, exhibit=exhibit, title="a", date="2020-01-02")
    old("corpus", "Version").objects.create(document=document, number=1, words=2, text="A\r\nB")
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    ((message, text),) = Document.objects.get().extraction.texts()
    assert (message.date, text, Document.objects.get().version_set.get().text) == ("2020-01-02", "A\nB", "A\r\nB")


@pytest.mark.parametrize(
    "url", ["authors/?page=9&search=%00", "cases/?page=x", "history/?page=-1&sort=x&case=1", "lab/?page=0"]
)
def test_odd_addresses_still_give_a_page(cast, url):
    assert cast.viewer.browser.get(f"/teams/{cast.team.pk}/{url}").status_code == 200
