import json

import pytest
from django.conf import settings
from django.utils.html import escape

from tests import exhibits, writers
from verification.intake import grouping
from webapp.audit.models import Entry
from webapp.cases.models import Comparison
from webapp.corpus import shelving
from webapp.corpus.models import Author, Document, Exhibit, Population
from webapp.uploads import storing
from webapp.uploads.models import Upload

MARKUP = "<img src=x> Bo"


def talk(senders, turns=8):
    return exhibits.chat((each, writers.text(each, turn, sentences=2)) for turn in range(turns) for each in senders)


def rows(preview):
    return {row.sender.name: row for section in preview.context["form"].sections() for row in section.rows}


def staged():
    return list((settings.HOME / "files/uploads").glob(f"{Upload.objects.latest('created_at').pk}/*"))


def test_a_zip_enrols_its_folders_and_names_its_bad_files(cast, drop, store):
    files = writers.folders(["Ann", "Élan"], 2) | {"Ann/noise.txt": bytes(range(256)), "stray.txt": "Hi"}
    preview = drop({"all.zip": writers.zipped(files)})
    assert "all.zip/Ann/noise.txt</bdi></b>: <bdi>this is a binary file" in preview.text
    assert not Document.objects.exists() and not Exhibit.objects.exists() and not Author.objects.exists()
    assert "stray.txt: no file or folder says who wrote this" in store(preview).text
    assert "Added 4 documents" in store(preview, {"Unnamed in all.zip/stray.txt": "none"}).text
    more = writers.zipped({"ÉLAN/0.txt": writers.text("Élan", 0), "ÉLAN/new.txt": "New words."})
    assert "Added 1 document. 1 text was there already" in store(drop({"more.zip": more})).text
    assert {author.name: author.document_set.count() for author in Author.objects.all()} == {"Ann": 2, "Élan": 3}
    assert Entry.objects.filter(action="document.added", actor=cast.teammate, team=cast.team).count() == 5


def test_a_thousand_files_in_one_drop(drop, store):
    paths = [f"drop/Writer {number % 4}/{number}.txt" for number in range(1000)]
    store(drop({path.split("/")[-1]: f"Text of {path}" for path in paths}, upload_paths=json.dumps(paths)))
    assert Document.objects.filter(author__name="Writer 1").count() == 250


def test_one_chat_supplies_a_whole_case(cast, drop, store):
    export = talk(["Ann", "Annie", MARKUP, *writers.crowd(6)], 20) + "28/06/2024, 10:00 - Passer-by: hi\n"
    preview = drop({"chat.txt": export})
    ann = rows(preview)["Ann"].sender
    assert (ann.texts, ann.first, ann.last) == (20, "2024-05-13", "2024-05-20") and MARKUP not in preview.text
    assert "Every sender is left out" in store(preview).text
    clash = store(preview, {"Ann": "known", "Annie": "population as ann"}, use_rest="population")
    assert "cannot be in its population" in clash.text

    uses = {"Ann": "known", "Annie": "known as ANN", MARKUP: "questioned"}
    page = store(preview, uses, use_rest="population", population="Group")
    comparison, population = page.context["comparison"], Population.objects.get()
    answer = comparison.answer_set.get()
    assert (population.name, population.genre, population.author_count) == ("Group", "chat", 6)
    assert comparison.model.population == population and answer.result and answer.name.lower() == "ann"
    assert sum(each.words for each in answer.known.all()) == ann.words + rows(preview)["Annie"].sender.words
    assert all(each.words >= grouping.KNOWN_WORDS / 2 for each in answer.known.all())
    document = comparison.questioned.document
    assert [(each.date, each.place) for each in document.extraction.placed[:2]] == [
        ("2024-05-13T02:15:00", "line 3"),
        ("2024-05-13T11:15:00", "line 12"),
    ]
    assert escape(MARKUP) in cast.viewer.browser.get(f"{document.get_absolute_url()}original/?message=1").text
    assert Exhibit.objects.count() == 1


def test_among_several_senders_none_is_taken_for_the_author(cast, casework, drop, store):
    url = f"/authors/{casework.ann.pk}/documents/"
    assert {name: row.use.value() for name, row in rows(drop({"a.txt": talk(["ann", "Cy"])}, url)).items()} == {
        "ann": "known",
        "Cy": "",
    }
    assert "Every sender is left out" in store(drop({"a.txt": talk(["Di", "Cy"])}, url)).text
    assert (
        "Every sender is left out"
        in store(drop({"a.txt": talk(["Di", "Cy"])}, f"/cases/{casework.case.pk}/documents/")).text
    )
    store(drop({"a.eml": exhibits.mail("Mine.")}, url))
    assert casework.ann.document_set.get(genre="e-mail").extraction.sender == "ines.marlow@example.org"


def test_a_mails_display_name_does_not_make_it_an_authors(casework, drop):
    mails = [exhibits.mail("Pay up.", f"{name} <{name}@example.org>") for name in ("Ann", "Bo")]
    assert [row.use.value() for row in rows(drop({"a.mbox": exhibits.mailbox(mails)})).values()] == ["", ""]


def test_a_quick_comparison_of_mail_from_one_address(cast, attach, drop, store):
    known = {"known.mbox": exhibits.mailbox(map(exhibits.mail, writers.texts("Cy"))), "bad.txt": bytes(range(256))}
    form = {"known_genre": "other", "questioned_genre": "other", "method": "automatic"}
    questioned = attach({"asked.eml": exhibits.mail(f"{writers.text('Cy', 9)}\n\n> Theirs")})
    page = store(drop(known, cast.team.get_absolute_url(), "known", questioned_files=questioned, **form))
    comparison = Comparison.objects.get()
    assert "1 file was left out" in page.text and page.context["comparison"] == comparison
    assert (comparison.questioned.text, comparison.genre) == (writers.text("Cy", 9), "e-mail")
    assert (comparison.answer_set.get().name, comparison.answer_set.get().known.count()) == (
        "ines.marlow@example.org",
        5,
    )


def test_a_quick_comparison_of_files_that_name_nobody(cast, attach, drop, store):
    known = {f"{number}.md": text for number, text in enumerate(writers.texts("Cy"))}
    form = {"known_genre": "essay", "questioned_genre": "essay", "method": "none", "questioned": writers.text("Cy", 9)}
    answer = store(drop(known, cast.team.get_absolute_url(), "known", **form)).context["answer"]
    assert (answer.name, answer.known.count(), answer.result["kind"]) == ("Author of C-1", 5, "screening")


def test_the_same_file_twice(drop, store):
    export = talk(["Ann"])
    preview = drop({"a.txt": export, "copy.txt": export})
    assert rows(preview)["Ann"].sender.texts == 8 and "8 texts are also in <bdi>a.txt" in preview.text
    store(preview)
    assert "the same file was added on" in (again := drop({"renamed.txt": export})).text
    assert "Added 0 documents. 8 texts were there already" in store(again).text
    assert "Added 1 document. 8 texts were" in store(drop({"later.txt": talk(["Ann"], 9)})).text


def test_questions_are_answered_and_the_files_read_again(cast, drop, store, work):
    table = "Chap,Said,Date\nAnn,{},3/4/2024\n"
    page = drop({"a.csv": table.format("one"), "b.csv": table.format("two"), "scan.png": exhibits.picture()})
    url, browser = page.request["PATH_INFO"], cast.teammate.browser

    def answer(**data):
        asked = f"?file=0&reading={Upload.objects.get().job_id}"
        shown = browser.get(f"{url}question/{asked}").text + browser.get(f"{url}original/{asked}").text
        assert browser.post(f"{url}question/{asked}", data).status_code == 302
        assert "No open question" in browser.post(f"{url}question/{asked}", data).text
        work()
        return shown

    assert "Said: one" in answer(text="Said", author="Chap", date="Date", others="on")
    assert "Month first: 4 March 2024" in answer(order="month-first", others="on")
    assert "data:image/jpeg" in answer(transcription="Pay me\r\nor els")
    store(browser.get(url), {"Unnamed in scan.png": "questioned"})
    assert [str(each.date) for each in Document.objects.filter(author__name="Ann")] == ["2024-03-04"] * 2
    typed = Document.objects.get(author=None)
    assert (typed.current.text, typed.exhibit.name, typed.extraction.transcribed) == (
        "Pay me\nor els",
        "scan.png",
        True,
    )


def test_storing_that_failed_goes_on_without_doubling_anything(cast, drop, store, monkeypatch):
    preview, write = drop({"chat.txt": talk(["Ann", "Cy", *writers.crowd(6)])}), shelving.write
    uses = {"Ann": "known", "Cy": "questioned"}
    with monkeypatch.context() as patched:
        patched.setattr(storing, "_BATCH", 3)
        patched.setattr(shelving, "write", lambda new: 1 / 0 if Document.objects.exists() else write(new))
        failed = store(preview, uses, use_rest="population")
    assert "Press Store to add the rest" in failed.text and Document.objects.count() == 3
    assert (
        "Added 8 documents." in (page := store(failed, uses, use_rest="population").text)
        and "there already" not in page
    )
    assert (Document.objects.count(), Author.objects.count(), cast.team.case_set.count()) == (8, 7, 1)


@pytest.mark.django_db(transaction=True)
def test_nothing_stays_of_a_discarded_or_stored_upload(cast, drop, store):
    url = drop({"a.txt": talk(["Ann"])}).request["PATH_INFO"]
    assert staged() and "Discarded" in cast.teammate.browser.post(f"{url}discard/", follow=True).text
    assert not staged() and Upload.objects.get().preview is None
    store(preview := drop({"a.txt": talk(["Ann"])}))
    assert not staged() and "Added 1 document" in store(preview).text and Document.objects.count() == 1
