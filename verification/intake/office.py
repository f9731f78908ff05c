"""Word, OpenDocument and RTF. Tracked changes are read as accepted, and page headers and comments are left out."""

import re
from collections.abc import Callable
from zipfile import ZipFile

from verification.errors import InputError
from verification.intake import archives, limits, prose
from verification.intake.markup import Element, Role, flatten, parse_xml
from verification.intake.records import Draft, Reason, scan
from verification.intake.source import Found, Source

_SKIPPED, _HOLLOW = Role(skipped=True), Role(hollow=True)
_WORD = {
    "p": Role(1, hollow=True),
    **dict.fromkeys(["t", "delText"], Role(verbatim=True)),
    **dict.fromkeys(["br", "cr"], Role(stands_for="\n")),
    **dict.fromkeys(["del", "moveFrom"], Role(reason=Reason.DELETED, hollow=True)),
    "tab": Role(stands_for="\t"),
    "noBreakHyphen": Role(stands_for="-"),
    # Settings, a text box's second copy for older programs, equations, and phonetic guides.
    **dict.fromkeys(["pPr", "rPr", "sdtPr", "Fallback", "oMath", "rt"], _SKIPPED),
}
_QUOTATION_STYLES = {"Quote", "IntenseQuote", "Zitat", "Cita", "Citation", "Citao", "Quotations"}
_OPEN_DOCUMENT = {
    **dict.fromkeys(["p", "h"], Role(1)),
    "tab": Role(stands_for="\t"),
    "line-break": Role(stands_for="\n"),
    **dict.fromkeys(["tracked-changes", "note-citation", "number", "desc", "title", "binary-data", "forms"], _SKIPPED),
    **dict.fromkeys(["annotation", "note"], _SKIPPED),
    "table-of-content": Role(1, reason=Reason.NAVIGATION),
}
# Word keeps a field's result beside its instruction, and marks deleted runs with a switch.
_RTF_FIELD = re.compile(r"\{\\\*\\fldinst")
_RTF_DELETED = re.compile(r"\{((?:\\[a-z]+-?\d* ?|\s){0,40}?\\(?:deleted|mvf|v)(?![a-z]|0))")
_RTF_BULLET = re.compile(r"\{\\listtext")


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _in_word(element: Element) -> Role:
    name = _name(element)
    if name in ("r", "tr"):
        hidden = element.find("{*}rPr/{*}vanish" if name == "r" else "{*}trPr/{*}del")
        if hidden is not None and not {"0", "false"} & set(hidden.values()):
            return Role(reason=Reason.DELETED, hollow=True)
    elif name == "sdt" and element.xpath("*[1]//*[local-name()='showingPlcHdr' or local-name()='docPartGallery']"):
        return Role(reason=Reason.PLACEHOLDER, hollow=True)
    elif name == "p" and _QUOTATION_STYLES.intersection(element.xpath("*[1]/*[local-name()='pStyle']/@*")):
        return Role(1, reason=Reason.QUOTED, hollow=True)
    return _WORD.get(name, _HOLLOW)


def _in_open_document(element: Element) -> Role:
    name = _name(element)
    if name == "s":
        count = next(iter(element.values()), "1")
        return Role(stands_for=" " * min(int(count) if count.isdecimal() and len(count) < 9 else 1, 200))
    if name == "p" and _QUOTATION_STYLES.intersection(element.values()):
        return Role(1, reason=Reason.QUOTED)
    return _OPEN_DOCUMENT.get(name, Role())


def _part(package: ZipFile, name: str) -> Element:
    limits.check(package.getinfo(name).file_size, limits.DOCUMENT_BYTES // 2, "the document's XML")
    with package.open(name) as stream:
        return parse_xml(stream.read(limits.DOCUMENT_BYTES))


def _finish(source: Source, package: ZipFile, parts: list[Element], role_of: Callable[[Element], Role]) -> Found:
    draft = Draft()
    for part in parts:
        flat = flatten(part, role_of)
        draft.add("\n" * bool(draft.length and flat.length))
        draft.extend(flat)
    if not draft.whole.strip() and any(re.search(r"(?i)(media|pictures)/.", name) for name in package.namelist()):
        raise scan("the document holds an image and no text")
    yield prose.record(draft.whole, draft.exclusions, source.choices.genre)


def read_word(source: Source) -> Found:
    with archives.opened(source) as package:
        main = min(name for name in package.namelist() if re.fullmatch(r"word/document\d*\.xml", name))
        notes = [name for name in ("word/footnotes.xml", "word/endnotes.xml") if name in package.namelist()]
        yield from _finish(source, package, [_part(package, name) for name in (main, *notes)], _in_word)


def read_open_document(source: Source) -> Found:
    with archives.opened(source) as package:
        manifest = "META-INF/manifest.xml"
        if manifest in package.namelist() and _part(package, manifest).find(".//{*}encryption-data") is not None:
            raise InputError(archives.LOCKED)
        body = _part(package, "content.xml").find("{*}body") if "content.xml" in package.namelist() else None
        if body is None:
            raise InputError("the document is damaged: it has no body")
        # Notes stand in the middle of their sentences, so they are read after the rest.
        yield from _finish(source, package, [body, *body.iterfind(".//{*}note-body")], _in_open_document)


def from_rtf(content: bytes) -> str:
    from striprtf.striprtf import rtf_to_text

    markup = content.decode("cp1252", errors="replace")
    bare = re.sub(r"\\.", "", markup, flags=re.DOTALL)
    if bare.count("{") > bare.count("}"):
        raise InputError(archives.DAMAGED)
    # striprtf skips a group that begins with \*, and would write a link's address after its words.
    markup = _RTF_BULLET.sub(r"{\\*", _RTF_DELETED.sub(r"{\\*\1", _RTF_FIELD.sub(r"{\\*\\instruction", markup)))
    markup = re.sub(r"\\cell(?![a-z]) ?", r"\\par ", markup)
    try:
        text = rtf_to_text(markup, errors="replace")
    except ValueError, LookupError, TypeError, OverflowError:
        raise InputError("the RTF is damaged") from None
    # It returns an emoji as two halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", "")


def read_rtf(source: Source) -> Found:
    content = source.content()
    text = from_rtf(content)
    if not text.strip() and rb"\pict" in content:
        raise scan("the document holds an image and no text")
    limits.check(len(text), limits.TEXT_BYTES, "the text")
    yield prose.record(text, (), source.choices.genre)
