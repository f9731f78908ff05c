import pytest

from tests import writers
from tests.exhibits import WORD, compound, one, open_document, pdf, picture, read, refusal, text_of, word
from verification.intake import source, viewing
from verification.intake.source import File

RUSSIAN = "Завтра после обеда мы пойдём на рынок, чтобы купить фрукты и овощи, а потом навестим бабушку в деревне."


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(writers.SPANISH, each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")]
    + [(RUSSIAN, "cp1251")],
)
def test_usual_encodings(text, encoding):
    assert text_of("a.txt", text.encode(encoding)) == text


def test_padding_is_no_part_of_a_text():
    assert text_of("a.txt", f"{writers.SPANISH}\0\0") == writers.SPANISH


def test_a_late_accent(monkeypatch):
    monkeypatch.setattr(source, "_SAMPLE_BYTES", 1000)
    assert text_of("a.txt", "plain words " * 300 + "señor").endswith("señor")


def run(text, tag="t", settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:{tag} xml:space="preserve">{text}</w:{tag}></w:r>'


def test_word():
    box = f"<w:txbxContent><w:p>{run('Boxed')}</w:p></w:txbxContent>"
    body = (
        f'<w:p><w:pPr><w:tabs><w:tab w:pos="1"/></w:tabs></w:pPr>{run("I am  ")}<w:del>{run("glad", "delText")}</w:del>'
        f"<w:ins>{run('cro')}{run('ss')}</w:ins><w:moveFrom>{run(' Pay.')}</w:moveFrom>"
        f"{run('x', settings='<w:vanish/>')}"
        f"{run('.')}</w:p>"
        f"<w:tbl><w:tr><w:tc><w:p>{run('HYPERLINK', 'instrText')}{run('Cell')}</w:p></w:tc></w:tr></w:tbl>"
        f"<w:p><w:moveTo>{run('Pay.')}</w:moveTo><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></w:p>"
    )
    parts = {
        "word/header1.xml": f"<w:hdr {WORD}><w:p>{run('Letterhead')}</w:p></w:hdr>",
        "word/footnotes.xml": f"<w:footnotes {WORD}><w:p>{run('A note')}</w:p></w:footnotes>",
    }
    (record,) = one("letter", word(body, **parts)).records
    assert record.text == "I am  cross.\nCell\nPay.\nBoxed\nA note" and "glad" in record.whole


def test_open_document():
    body = (
        "<text:tracked-changes><text:p>gone</text:p></text:tracked-changes><text:p>One <text:s/>two<text:note>"
        "<text:note-citation>1</text:note-citation><text:note-body><text:p>A note</text:p></text:note-body></text:note>"
        "<office:annotation><text:p>Really?</text:p></office:annotation>, three<text:tab/>four</text:p>"
    )
    assert text_of("a.odt", open_document(body)) == "One  two, three\tfour\nA note"


def test_rtf():
    content = (
        rb"{\rtf1\ansi\ansicpg1251{\header Letterhead}\'c4\'e0 {\deleted\revauthdel1 no }\u-10179?\u-8704? "
        rb'{\field{\*\fldinst{HYPERLINK "https://example.org"}}{\fldrslt{\ul here}}}\par A\cell B\cell\row}'
    )
    assert text_of("a.doc", content) == "Да 😀 here\nA\nB"


def test_a_web_page():
    page = (
        "<!doctype html><header>Site</header><div class='menu'>Home</div><div><h1>Ti<i>tle</i></h1><p>One\n&amp; two"
        "<br>three</p><blockquote>Theirs</blockquote><script>x()</script>"
        "<div id='comments'><article>First!</article></div></div>"
    )
    assert text_of("saved.txt", page) == "Title\n\nOne & two\nthree"
    assert text_of("a.html", page, genre="code") == page


def test_markdown_and_code():
    assert (
        text_of("a.md", "---\ntitle: A\n---\n# *Mine*\n\n> Theirs\n\n```\n> mine\n```")
        == "# *Mine*\n\n```\n> mine\n```"
    )
    code = "  # From: a@example.org\n-----Original Message-----\nx = 1\n"
    assert [(each.text, each.genre) for each in one("a.py", code).records] == [(code, "code")]


def test_a_pdf_reads_as_running_text():
    first = [
        "The landlord came round again on a Sunday and was very dis-",
        "agreeable about it, as is well-",
        "known.",
        "He stood in the hall for an hour and said that he would be",
    ]
    content = pdf(["Statement 7", *first, "1"], ["Statement 7", "back in the morning.", "Page 2 of 3"], None)
    found = read({"a.pdf": content})
    assert found.said[0][1] == (
        "The landlord came round again on a Sunday and was very disagreeable about it, as is well-known.\n"
        "He stood in the hall for an hour and said that he would be back in the morning."
    )
    assert str(*found.refusals).startswith("a.pdf, page 3: a scan")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.txt", b"", "empty"),
        ("blank.txt", b" \r\n\t", "empty"),
        ("noise.txt", bytes(range(256)), "binary"),
        ("photo.txt", picture(), "Type a transcription"),
        ("scan.pdf", pdf(None), "Type a transcription"),
        ("scan.docx", word("<w:p/>", **{"word/media/1.png": picture()}), "Type a transcription"),
        ("cut.pdf", pdf(["Words"])[:-60], "cut short"),
        ("cut.docx", word("<w:p/>")[:-30], "cut short"),
        ("cut.rtf", rb"{\rtf1 Words", "cut short"),
        ("locked.docx", compound({"EncryptedPackage": b"x"}), "password"),
        ("cut.eml", "From: a@example.org\n\nOlé, olé, olé".encode()[:-1], "cut short"),
        ("old.doc", compound({"WordDocument": b"x"}), "save it as .docx"),
        ("all.pst", b"!BDN" + bytes(50), ".msg or .eml"),
        ("deep.html", b"<div>" * 50_000 + b"x", "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(name, content, cause):
    assert cause in refusal(name, content).cause


def test_entities_are_neither_expanded_nor_fetched(tmp_path):
    (tmp_path / "private").write_text("Private")
    for entity in ('"Laugh"', f'SYSTEM "{(tmp_path / "private").as_uri()}"'):
        declared = f"<!DOCTYPE a [<!ENTITY e {entity}>]>"
        document = f"{declared}<w:document {WORD}><w:p>{run('&e;')}</w:p></w:document>"
        assert "entities" in refusal("a.docx", word("", **{"word/document.xml": document})).cause
        assert "entities" in refusal("a.xml", f'{declared}<smses><sms type="2" body="&e;"/></smses>').cause


def test_views_of_an_original():
    lines = "".join(f"<b>line {number}\r\n" for number in range(1, 200_000))
    archive = File.of(
        "a.zip",
        writers.zipped({"in/b.zip": writers.zipped({"c.txt": lines, "d.pdf": pdf(["A"], ["B"]), "e": word("")})}),
    )
    assert viewing.of(archive, "a.zip/in/b.zip/c.txt", 150_000).lines[:2] == ("<b>line 150000", "<b>line 150001")
    page = viewing.of(archive, "a.zip/in/b.zip/d.pdf", 9)
    assert (page.first, page.more, page.picture[:4]) == (2, False, "/9j/")
    assert viewing.of(archive, "a.zip/in/b.zip/e", 1) is None and viewing.of(File.of("a", picture()), "a", 1).picture
