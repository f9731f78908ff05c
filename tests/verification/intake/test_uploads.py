import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import writers
from verification.intake import formats, uploads
from verification.intake.records import Original, Refusal

RUSSIAN = "Завтра после обеда мы пойдём на рынок, чтобы купить фрукты и овощи, а потом навестим бабушку в деревне."


def read(files):
    return list(
        uploads.read_all((name, lambda content=content: io.BytesIO(content)) for name, content in files.items())
    )


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(writers.SPANISH, each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")]
    + [(RUSSIAN, "cp1251"), pytest.param("plain words " * 30_000 + "señor", "utf-8", id="late accent")],
)
def test_usual_encodings(text, encoding):
    assert formats.read("a.txt", text.encode(encoding))[0].text == text


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.txt", b"", "empty"),
        ("blank.txt", b" \r\n\t", "empty"),
        ("photo.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary"),
        ("letter.RTF", b"{\\rtf1 Hello}", "word-processor"),
        ("cut.zip", writers.zipped({"a.txt": "words"})[:40], "damaged"),
        ("nothing.zip", writers.zipped({}), "empty"),
        ("nested.zip", writers.zipped({"inner.zip": b"PK"}), "zip inside a zip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_the_rest_kept(name, content, cause):
    refusal, kept = read({name: content, "good.txt": b"Some words."})
    assert refusal.path.startswith(name) and cause in refusal.cause
    assert kept.records[0].text == "Some words."


@pytest.mark.parametrize(
    ("paths", "authors"),
    [
        (["Ann/1.txt", "Bo/2020/2.txt"], ["Ann", "Bo"]),
        (["all/texts/Ann/1.txt", "all/texts/Bo/2.txt"], ["Ann", "Bo"]),
        (["all/read me.txt", "all/Ann/1.txt", "all/Bo/2.txt"], [None, "Ann", "Bo"]),
        (["Ann/1.txt", "Ann/old/2.txt"], ["Ann", "Ann"]),
        (["all/Ann/1.txt", "all/Bo/2.txt", "__MACOSX/all/._Ann", "all/Ann/.DS_Store"], ["Ann", "Bo"]),
        (["Ann\\1.txt", "Bo\\2.txt"], ["Ann", "Bo"]),
        (["1.txt", "2.txt"], [None, None]),
    ],
)
def test_folders_name_authors(paths, authors):
    results = read({"upload.zip": writers.zipped(dict.fromkeys(paths, "Some words."))})
    assert [each.records[0].author for each in results] == authors


def test_a_zip_that_expands_too_far_is_refused_unread(monkeypatch):
    monkeypatch.setattr(uploads, "MAX_ZIP_BYTES", 2**20)
    (refusal,) = read({"large.zip": writers.zipped({"a.txt": "a" * 2**21})})
    assert "at most" in refusal.cause


@given(st.binary(max_size=300), st.integers(0, 250), st.binary(min_size=1, max_size=4))
def test_any_bytes_end_in_records_or_a_refusal(content, place, damage):
    archive = writers.zipped({"Ann/é.txt": "Some words. " * 20, "Bo/b.txt": "Other words."})
    results = read({"a.txt": content, "b.zip": archive[:place] + damage + archive[place + len(damage) :]})
    assert results and all(isinstance(each, Original | Refusal) for each in results)
