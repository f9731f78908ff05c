import hashlib
import json

import pytest
from django.conf import settings

from tests import writers
from webapp.audit.models import Entry
from webapp.corpus.models import Author, Document, Population


def upload(cast, url="authors/upload/", **data):
    return cast.teammate.browser.post(f"/teams/{cast.team.pk}/{url}", {"genre": "essay"} | data, follow=True)


def test_a_zip_enrols_its_folders_and_names_its_bad_files(cast, attach):
    archive = writers.zipped(
        writers.folders(["Ann", "Élan"], 2) | {"Ann/photo.txt": bytes(range(256)), "stray.txt": "Hi"}
    )
    page = upload(cast, upload_files=attach({"all.zip": archive})).text
    assert "Added 4 documents" in page and "all.zip/Ann/photo.txt: this is a binary file" in page
    assert "all.zip/stray.txt: it is in no author" in page
    more = writers.zipped({"ÉLAN/0.txt": writers.text("Élan", 0), "ÉLAN/new.txt": "New words."})
    assert "the same file is already here" in upload(cast, upload_files=attach({"more.zip": more})).text
    assert {author.name: author.document_set.count() for author in Author.objects.all()} == {"Ann": 2, "Élan": 3}
    assert Entry.objects.filter(action="document.added", actor=cast.teammate, team=cast.team).count() == 5


def test_a_dropped_folder_may_hold_hundreds_of_files(cast, attach):
    paths = [f"drop/Writer {number % 3}/{number}.txt" for number in range(150)]
    files = attach({path.split("/")[-1]: f"Text of {path}".encode() for path in paths})
    upload(cast, upload_files=files, upload_paths=json.dumps(paths))
    assert Document.objects.filter(author__name="Writer 1").count() == 50


def test_too_many_files_are_refused_with_the_limit(cast, attach, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FILES = 2
    page = upload(cast, upload_files=attach({f"{number}.txt": b"Hi" for number in range(3)}))
    assert page.status_code == 400 and "may hold 2 files" in page.text


def test_the_exhibit_is_the_original_and_a_changed_one_is_not_served(cast, attach):
    author, content = upload(cast, "authors/new/", name="Ann").context["author"], writers.SPANISH.encode("cp1252")
    cast.teammate.browser.post(
        f"/authors/{author.pk}/documents/", {"genre": "post", "upload_files": attach({"ñ.txt": content})}
    )
    document = author.document_set.get()
    assert (document.current.text, document.language) == (writers.SPANISH, "es")
    assert document.exhibit.sha256 == hashlib.sha256(content).hexdigest()
    url = f"/exhibits/{document.exhibit_id}/download/"
    download = cast.viewer.browser.get(url)
    assert download.content == content and download["Content-Disposition"].startswith("attachment")
    next((settings.HOME / "files" / str(cast.team.pk)).rglob(document.exhibit.sha256)).write_bytes(b"altered")
    assert "has been changed" in cast.viewer.browser.get(url, follow=True).text


def test_an_author_is_enrolled_once(cast):
    upload(cast, "authors/new/", name="Ann")
    assert "already enrolled" in upload(cast, "authors/new/", name="ANN").text


def test_a_population_is_prepared_then_revised_into_a_new_version(cast, attach, work):
    upload(cast, upload_files=attach({"a.zip": writers.zipped(writers.folders(["Ann", "Bo"], 3))}))
    enrolled = [author.pk for author in Author.objects.all()]
    crowd = attach({"crowd.zip": writers.zipped(writers.folders(writers.crowd(4), 3))})
    first = upload(cast, "populations/new/", name="Mixed", authors=enrolled, upload_files=crowd).context["population"]
    work()
    assert "Equal error rate" in cast.viewer.browser.get(first.get_absolute_url()).text
    assert (first.author_count, first.language, Author.objects.filter(enrolled=True).count()) == (6, "en", 2)

    more = attach({"more.zip": writers.zipped({"writer 0/new.txt": writers.text("Writer 0", 7), "Cy/1.txt": "Hello"})})
    data = {
        "name": "Mixed",
        "genre": "essay",
        "authors": [each.pk for each in Author.objects.all()],
        "upload_files": more,
    }
    cast.teammate.browser.post(f"/populations/{first.pk}/revise/", data)
    second = Population.objects.get(previous=first)
    assert (second.version, second.author_count, second.members.count(), first.members.count()) == (2, 7, 20, 18)


def test_too_small_a_population_stores_nothing(cast, attach):
    few = attach({"few.zip": writers.zipped(writers.folders(writers.crowd(5), 2))})
    page = upload(cast, "populations/new/", name="Kept name", upload_files=few).text
    assert "needs 6 or more authors" in page and 'value="Kept name"' in page and not Document.objects.exists()


@pytest.mark.parametrize(
    "url", ["authors/?page=9&search=%00", "cases/?page=x", "history/?page=-1&sort=x&case=1", "lab/?page=0"]
)
def test_odd_addresses_still_give_a_page(cast, url):
    assert cast.viewer.browser.get(f"/teams/{cast.team.pk}/{url}").status_code == 200
