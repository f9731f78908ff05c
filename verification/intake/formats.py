"""Which reader takes which file. Content decides before the name does, since evidence is often renamed."""

import re
from dataclasses import replace
from pkgutil import resolve_name

from verification.errors import InputError
from verification.intake import archives
from verification.intake.records import Draft, Record, pieces, scan
from verification.intake.source import Found, Source

ZIP = "zip"

_CODE = (
    "c h cc cpp cxx hpp cs java kt scala go rs swift m py pyi rb php pl lua r js jsx mjs ts tsx css scss sh bash ps1 "
    "bat sql vb vbs hs ml ex erl clj dart asm f90 pas"
)
_BY_SUFFIX = {
    "delimited:read": "csv tsv tab psv",
    "jsons:read": "json jsonl ndjson",
    "html:read": "html htm xhtml",
    "mail:read": "eml",
    "prose:read_markdown": "md markdown",
    "prose:read_code": _CODE,
}
_READERS = {f".{suffix}": reader for reader, suffixes in _BY_SUFFIX.items() for suffix in suffixes.split()}
_PACKAGES = {
    r"word/document\d*\.xml": "office:read_word",
    r"xl/workbook\.xml": "workbooks:read",
}
_IMAGES = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0\0\0\0|RIFF....WEBP|....ftyp(?:hei|mif|avif)", re.S
)
_UNREAD = {
    rb"!BDN": "an Outlook data file. Save its messages as .msg or .eml files",
    rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b|BZh\d1AY|\xfd7zXZ|.{257}ustar[ \0]{2}": "an archive, but no zip. Unpack it first",
    rb"SQLite format 3\0": "a database. Export its messages as CSV",
    rb"OggS\0|ID3[\x02-\x04]|\0...ftyp|RIFF....(?:WAVE|AVI)|\x1aE\xdf\xa3": "a recording, and not writing",
}
_UNSTORABLE = re.compile("[\r\0\ud800-\udfff]")
_OLE = b"\xd0\xcf\x11\xe0"
_MAIL_HEADERS = re.compile(
    r"(?i)(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,200}?(?:message-id|mime-version|received|content-type):"
)


def reader_for(source: Source) -> str:
    """As "module:function", imported only for a file that needs it. `ZIP` for a zip of other files."""
    head = source.head[:1024]
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _package(source)
    if head.lstrip(b"\xef\xbb\xbf\r\n\t ").startswith(b"%PDF-") or (source.suffix == ".pdf" and b"%PDF-" in head):
        return "pdf:read"
    if head.lstrip().startswith(b"{\\rtf"):
        return "office:read_rtf"
    if head.startswith(_OLE):
        return _compound(source)
    if _IMAGES.match(head):
        raise scan("this is an image, not text")
    for magic, what in _UNREAD.items():
        if re.match(magic, head, re.DOTALL):
            raise InputError(f"this is {what}")
    if source.suffix in (".zip", ".docx", ".xlsx", ".odt", ".ods", ".pdf"):
        raise InputError(f"the file is damaged: it is not the {source.suffix} that its name says")
    return _text(source)


def _package(source: Source) -> str:
    with archives.opened(source) as package:
        names = set(package.namelist())
        if "mimetype" in names:
            with package.open("mimetype") as stream:
                kind = stream.read(100)
            if kind.startswith(b"application/vnd.oasis.opendocument.text"):
                return "office:read_open_document"
            if b"spreadsheet" in kind:
                return "workbooks:read"
        elif not names & {"[Content_Types].xml", "Index/Document.iwa"} and source.suffix not in (
            ".docx",
            ".xlsx",
            ".odt",
        ):
            return ZIP
    for part, reader in _PACKAGES.items():
        if any(re.fullmatch(part, name) for name in names):
            return reader
    if "content.xml" in names and source.suffix == ".odt":
        return "office:read_open_document"
    raise InputError("Penmark does not read this kind of document. Save it as .docx, .xlsx or PDF")


def _compound(source: Source) -> str:
    """Microsoft's older container, told apart by the names of its streams."""
    content = source.content()

    def holds(stream: str) -> bool:
        return stream.encode("utf-16-le") in content

    if holds("__substg1.0_") or source.suffix == ".msg":
        return "outlook:read"
    if holds("EncryptedPackage"):
        raise InputError(archives.LOCKED)
    if holds("Workbook\0") and not holds("WordDocument"):
        return "workbooks:read"
    raise InputError("this is an old Word or Office file, or a damaged one. Open it, and save it as .docx")


def _text(source: Source) -> str:
    by_suffix = _READERS.get(source.suffix)
    if source.choices.genre == "code" and source.suffix not in (".csv", ".tsv", ".jsonl"):
        return "prose:read_code"
    # As bytes, since each message of a mailbox has an encoding of its own.
    start = source.head[:32_768].decode("latin-1").removeprefix("\xef\xbb\xbf").lstrip().replace("\r", "")
    if re.match(r"From .*\n[\w-]+:", start) and (
        _MAIL_HEADERS.match(start.partition("\n")[2]) or re.search(r"\nFrom: ", start[:2000])
    ):
        return "mail:read_mailbox"
    if by_suffix == "mail:read" or source.suffix == ".mbox" or (not by_suffix and _MAIL_HEADERS.match(start)):
        return "mail:read"
    opening = source.opening.lstrip()
    if re.match(r"(?:window\.YTD|Grailbird\.data)\.", opening):
        return "jsons:read"
    if by_suffix and by_suffix != "prose:read_markdown":
        return by_suffix
    if re.match(r"(?:<[?!][^>]*>\s*)*<smses\b", opening) or (source.suffix == ".xml" and "<smses" in opening):
        return "sms:read"
    if re.match(r"(?i)(?:<\?xml[^>]*>\s*)?(?:<!--.{0,500}?-->\s*)?<(?:!doctype html|html)\b", opening):
        return "html:read"
    if source.suffix == ".xml" or opening.startswith("<?xml"):
        raise InputError("this XML is not an SMS backup, the only kind that Penmark reads. Export the messages as CSV")
    if re.match(r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:', opening):
        return "jsons:read"
    if re.match(r"={20,}\nGuild: ", opening):
        raise InputError("this is a Discord export in plain text, which Penmark does not read. Export it as JSON")
    for module, test in (("whatsapp", "is_chat"), ("delimited", "is_table")):
        if resolve_name(f"verification.intake.{module}:{test}")(source):
            return f"{module}:read"
    return by_suffix or "prose:read"


def read(source: Source, reader: str) -> Found:
    for found in resolve_name(f"verification.intake.{reader}")(source):
        if not isinstance(found, Record):
            yield found
        elif source.choices.genre == "code":
            yield _storable(replace(found, exclusions=(), genre="code"))
        else:
            yield _storable(found)


def _storable(record: Record) -> Record:
    """With one kind of line end, and no character that a database or UTF-8 would refuse."""
    if _UNSTORABLE.search(record.whole):
        draft = Draft((_mended(text), reason) for text, reason in pieces(record.whole, record.exclusions))
        record.whole, record.exclusions = draft.whole, draft.exclusions
    for name in ("author", "account", "alias", "place"):
        if (value := getattr(record, name)) and (len(value) > 200 or not value.isprintable()):
            setattr(record, name, " ".join(_mended(value).split())[:200])
    return record


def _mended(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", ""))
