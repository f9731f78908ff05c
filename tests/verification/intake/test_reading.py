"""Many files at once, their limits, and what holds for any input."""

import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import exhibits
from tests.exhibits import as_json, chat, one, read, refusal
from tests.writers import zipped
from verification.errors import InputError
from verification.intake import formats, grouping, limits
from verification.intake.records import Exclusion, Record, pieces, without
from verification.intake.source import File, Source
from verification.text.text import code_points
from verification.text.tokens import count_words, tokenise


@pytest.mark.parametrize(
    ("paths", "authors"),
    [
        (["Ann/1.txt", "Bo/2020/2.txt"], ["Ann", "Bo"]),
        (["all/texts/Ann/1.txt", "all/texts/Bo/2.txt"], ["Ann", "Bo"]),
        (["all/read me.txt", "all/Ann/1.txt", "all/Bo/2.txt"], [None, "Ann", "Bo"]),
        (["Ann/1.txt", "Ann/old/2.txt"], ["Ann", "Ann"]),
        (
            ["all/Ann/1.txt", "all/Bo/2.txt", "__MACOSX/all/._Ann", "all/Ann/.DS_Store", "all/Bo/~$2.docx"],
            ["Ann", "Bo"],
        ),
        (["Ann\\1.txt", "../../Bo\\2.txt"], ["Ann", "Bo"]),
        (["Zoe\u0308/1.txt", "Zoë/2.txt"], ["Zoë", "Zoë"]),
        (["1.txt", "2.txt"], [None, None]),
    ],
)
def test_folders_name_authors(paths, authors):
    assert [author for author, _ in one("upload.zip", zipped(dict.fromkeys(paths, "Some words."))).said] == authors


def test_a_bad_file_never_costs_the_others():
    cut = as_json([{"from": "Cy", "text": "Half"}] * 3000)[:-9]
    inner = zipped({"1.txt": "Zipped twice.", "2.json": cut})
    found = read({"a.zip": zipped({"Ann/in.zip": inner, "Bo/1.eml": exhibits.mail("Mine.")}), "b.zip": b"PK\3\4"})
    assert found.said == [("Ann", "Zipped twice."), ("ines.marlow@example.org", "Mine.")]
    assert [each.path for each in found.refusals] == ["a.zip/Ann/in.zip/2.json", "b.zip"]


def test_an_export_hides_nothing_that_lies_beside_it():
    post = 'window.YTD.tweets.part0 = [{"tweet": {"full_text": "post"}}]'
    files = {"data/tweets.js": post, "data/like.js": "x", "notes.csv": "from,text\nBo,row", "Cy/a.txt": "letter"}
    files |= {"Chat/result.json": as_json({"messages": _ITEMS[:1]}), "Chat/photos/a.png": exhibits.picture()}
    assert {text for _, text in one("a.zip", zipped(files)).said} == {"post", "row", "letter", "ab"}
    assert [author for author, _ in one("a.zip", zipped({"Ann/tweets.js": post, "Bo/tweets.js": post})).said] == [
        "Ann",
        "Bo",
    ]


def packed(content, method):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        archive.writestr("a.txt", content)
    return buffer.getvalue()


def test_limits(monkeypatch):
    nested = "Words."
    for _ in range(limits.ZIP_DEPTH + 1):
        nested = zipped({"a": nested})
    assert "more than 3 deep" in refusal("a.zip", nested).cause
    assert "another method" in refusal("a.zip", packed("Words.", zipfile.ZIP_BZIP2)).cause
    assert "empty" in refusal("a.zip", zipped({})).cause
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 2**20)
    assert "would unpack to more than 1 MB" in refusal("a.zip", zipped({"a.txt": "a" * 2**21})).cause
    monkeypatch.setattr(limits, "ZIP_FILES", 3)
    assert "files. Split it" in refusal("a.zip", zipped(dict.fromkeys("abcd", "Words."))).cause
    monkeypatch.setattr(limits, "TEXT_BYTES", 2**20)
    for name, content in {
        "a.txt": "a " * 2**20,
        "a.json": as_json([{"text": "a" * 2**21}]),
        "a.csv": "text\n" + "a" * 2**21,
    }.items():
        assert "larger than 1 MB" in refusal(name, content).cause


def test_short_messages_are_grouped_and_none_is_lost():
    messages = [("Ann" if number % 3 else "Bo", f"message number {number} of many") for number in range(700)]
    entries = one("a.txt", chat(messages)).entries
    groups = list(grouping.gather(((each.sender, each) for each in entries), lambda _: 500))
    assert sorted((sender, group.words) for sender, group in groups) == [
        *[("Ann", 330)] + [("Ann", 500)] * 4,
        *[("Bo", 500), ("Bo", 670)],
    ]
    assert "\n".join(group.text for sender, group in groups if sender == "Bo") == "\n".join(
        text for _, text in messages[::3]
    )


def test_a_message_in_two_files_counts_once():
    repeats, export = grouping.Repeats(), "14/05/2024, 10:00 - Ann: ok\n" * 2
    entries = read({"a.txt": export, "b.txt": export + "15/05/2024, 10:00 - Ann: ok\n"}).entries
    assert [repeats.earlier(each) for each in entries] == [None, None, "a.txt", "a.txt", None]


@given(st.text())
def test_words_are_counted_as_the_engine_counts_them(text):
    text += " don't 王经理 ज़मीन"
    assert count_words(text) == tokenise(code_points(text)).is_word.sum()


@given(st.text("ab \n", max_size=30), st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30))))
def test_an_exclusion_takes_its_own_letters_and_no_others(text, spans):
    exclusions = [Exclusion(start, end, "why") for start, end in spans]
    left = "".join(each for place, each in enumerate(text) if not any(start <= place < end for start, end in spans))
    assert "".join(piece for piece, _ in pieces(text, exclusions)) == text
    assert "".join(without(text, exclusions).split()) == "".join(left.split())


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["Ann", "Bo Li"]),
            st.text("ab :-1😀\n.", min_size=1).filter(lambda text: text == text.strip()),
        ),
        min_size=1,
    )
)
def test_a_chat_gives_back_what_was_typed(messages):
    assert one("WhatsApp Chat.txt", chat(messages)).said == messages


_RUN = "<w:p><w:r><w:t>Words</w:t></w:r><w:del><w:r><w:delText>x</w:delText></w:r></w:del></w:p>"
_REPLY = "Yes\n\nBest,\nInes\n-- \nInes Marlow\n\nOn 13 May 2024 10:02, J <j@example.org> wrote:\n> Well?"
_REPLY += "\nFrom: a\nSent: b\nTo: c"
_PARTS = f"--x\nContent-Type: text/plain; format=flowed\n\n{_REPLY}\n--x\nContent-Type: text/html\n\n<p>Hi</p>\n--x--"
_ITEMS = [
    {
        "type": "message",
        "id": 1,
        "date": "2024-05-14T10:00:00",
        "from": "A",
        "from_id": "u1",
        "text": ["a", {"text": "b"}],
    },
    {"type": "message", "ts": "1715688000.1", "user": "U1", "text": "<@U1> a", "user_profile": {"real_name": "A"}},
    {"type": "Default", "timestamp": "2024-05-14T10:00:00Z", "content": "a", "author": {"id": "1", "isBot": False}},
    {"sender_name": "A", "timestamp_ms": 1715688000000, "content": "a", "share": {}},
    {
        "tweet": {
            "id_str": "1",
            "created_at": "Tue May 14 10:00:00 +0000 2024",
            "full_text": "a",
            "entities": {"urls": []},
        }
    },
    {"from": {"name": "A"}, "date": "14 May 2024 9:07 pm", "text": "a"},
]
SEEDS = {
    "a.txt": chat([("Ann", "one\ntwo <This message was edited>"), ("Bo", "a.jpg (file attached)")]).encode(),
    "_chat.txt": "\u200e[5/14/24, 9:07:00 PM] A: a.pdf • \u200e2 pages \u200e<attached: 00000001-a.pdf>\n".encode(),
    "b.txt": f"From: a@example.org\nSent: 14 May 2024 10:00\nTo: b\n\n{_REPLY}".encode(),
    "a.mbox": exhibits.mailbox(
        [exhibits.mail(_PARTS, "=?utf-8?q?A?= <a@example.org>", "multipart/mixed; boundary=x")] * 2
    ).encode(),
    "a.msg": exhibits.outlook({0x0C1A: "A", 0x1000: _REPLY}),
    "a.csv": b'Title\nDate;Time;From;Text\n14/05/2024;9:07;A;"a\nb"\n',
    "a.xlsx": exhibits.workbook(A=[["from", "text"], ["A", "a"]]),
    "a.xml": b'<smses><sms type="1" date="1" body="&#55357;&#56832;"/><mms><part ct="text/plain"/></mms></smses>',
    "a.html": b"<html><nav>a</nav><article><pre> b</pre><br><blockquote>c</blockquote></article>",
    "a.docx": exhibits.word(_RUN),
    "a.rtf": rb"{\rtf1\ansicpg1252\uc1{\fonttbl{\f0\fcharset0 A;}}\'e9\u233?{\deleted a}}",
    "a.pdf": exhibits.pdf(["Head", "A long line that is bro-", "ken", "1"], ["Head", "b"]),
} | {f"{number}.json": as_json({"messages": [item]}).encode() for number, item in enumerate(_ITEMS)}
_SPLICES = st.sampled_from(
    [b"\n", b'"', b"{", b"[]", b"null", b"99999999999", b":", b"<", b"-1", b"\xff", b"\0", b"\\ud83d", b"=?"]
)
_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=9),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["text", "id", "urls"]), inner),
    max_leaves=3,
)


def ends_well(name, content):
    """Past `Reading`, which would turn any fault of ours into a refusal."""
    source = Source(File.of(name, content))
    with suppress(InputError):
        if (reader := formats.reader_for(source)) != formats.ZIP:
            for record in (each for each in formats.read(source, reader) if isinstance(each, Record)):
                assert all(0 <= each.start <= each.end <= len(record.whole) for each in record.exclusions)
                assert b"\0" not in f"{record.text}{record.author}{record.date}".encode()
    assert not [each for each in read({name: content}).refusals if "could not read it (" in each.cause]


@pytest.mark.parametrize("name", SEEDS)
@settings(max_examples=40)
@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), _SPLICES | st.binary(max_size=4)), max_size=4))
def test_damage_ends_in_records_or_a_refusal(name, edits):
    content = SEEDS[name]
    for share, gone, added in edits:
        place = int(share * len(content))
        content = content[:place] + added + content[place + gone :]
    ends_well(name, content)


@given(st.sampled_from(_ITEMS), st.data())
def test_an_export_may_hold_any_value_in_any_field(item, data):
    ends_well("a.json", as_json([item | {data.draw(st.sampled_from(sorted(item))): data.draw(_JSON)}]).encode())
