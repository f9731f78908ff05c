"""Single mails and mailboxes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from email import errors, message_from_bytes
from email.header import decode_header
from email.message import Message
from email.policy import Compat32
from email.utils import getaddresses, parsedate_to_datetime
from functools import partial
from itertools import chain, pairwise

from verification.errors import InputError
from verification.intake import dates, limits, quoting
from verification.intake.records import Draft, Reason, Record, all_of
from verification.intake.source import Found, Source, decode

_SEPARATOR = re.compile(rb"From (?:.{0,300}\d:\d\d.{0,40}|\S*\s*)$")
_HEADER = re.compile(rb"[\w-]+:")
_ESCAPED = re.compile(rb"^>(>*From )", re.MULTILINE)
_MACHINE = re.compile(r"(?:.*[._+-])?(?:no[._-]?reply|do[._-]?not[._-]?reply|mailer-daemon|postmaster)(?:[._+-].*)?@")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_LOCKED = "the message is encrypted. Open it in its mail program, and save the text"
# Programs put these names on Windows' larger sets.
_SUPERSETS = {"iso-8859-1": "cp1252", "gb2312": "gb18030", "ks_c_5601-1987": "cp949", "shift_jis": "cp932"}


class _Policy(Compat32):
    """The older policy, which is quicker. Headers are cut, since splitting a long one takes quadratic time."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        return name, value[:4000]


_POLICY = _Policy()


def read(source: Source) -> Found:
    content = source.content()
    # As Notepad saves one.
    if content.startswith((b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf")):
        content = decode(content).encode()
    yield replace(_parse(content.lstrip(), last=True), place="the message")


def read_mailbox(source: Source) -> Found:
    for number, (line, content, last) in enumerate(_split(source), 1):
        place = f"message {number}, line {line}"
        try:
            limits.check(len(content), limits.DOCUMENT_BYTES, "the message")
            yield replace(_parse(_ESCAPED.sub(rb"\1", content), last), place=place, line=line)
        except InputError as error:
            yield source.gap(place, error)


def _split(source: Source) -> Iterator[tuple[int, bytearray, bool]]:
    """Not by `mailbox`, which needs a file on disk, and also splits at a paragraph that begins with "From "."""
    content, first = bytearray(), 1
    with source.open() as stream:
        lines = chain(iter(partial(stream.readline, limits.MB), b""), [b""])
        for number, (line, following) in enumerate(pairwise(lines), 1):
            if line.startswith((b"From ", b"\xef\xbb\xbfFrom ")) and _is_separator(line, following):
                if content.strip():
                    yield first, content, False
                content, first = bytearray(), number
            elif len(content) <= limits.DOCUMENT_BYTES:
                content += line
    yield first, content, True


def _is_separator(line: bytes, following: bytes) -> bool:
    return bool(_SEPARATOR.match(line.removeprefix(b"\xef\xbb\xbf").rstrip(b"\r\n")) and _HEADER.match(following))


def _parse(content: bytes, last: bool) -> Record:
    """Only the `last` message of a file can have been cut short with it."""
    try:
        message = message_from_bytes(content, policy=_POLICY)
        bodies = _bodies(message)
    except RecursionError:
        raise InputError("the message is nested too deeply") from None
    if "From" not in message and "Subject" not in message and "To" not in message:
        raise InputError("this is not a mail message: it has no From line")
    if last and any(isinstance(each, errors.CloseBoundaryNotFoundDefect) for each in message.defects):
        raise InputError("the message is cut short")
    if message.get_content_type() in _ENCRYPTED:
        raise InputError(_LOCKED)
    name, address = sender(_header(message, "From"))
    # A mailing list may put its own address on all its members' messages.
    if " via " in name:
        address = sender(_header(message, "X-Original-From") or _header(message, "Reply-To"))[1] or name
    automatic = (
        _header(message, "Auto-Submitted").lower() not in ("", "no")
        or _header(message, "Precedence").lower() in ("auto_reply", "junk")
        or "X-Autoreply" in message
        or message.get_content_type() == "multipart/report"
        or ("List-Unsubscribe" in message and "List-Post" not in message and "List-Id" not in message)
    )
    draft, arrows = _draft(bodies)
    return record(draft, name, address, _date(_header(message, "Date")), automatic, arrows)


def record(draft: Draft, name: str, address: str, date: str | None, automatic: bool, arrows: bool = True) -> Record:
    text = draft.whole.rstrip()
    limits.check(len(text), limits.TEXT_BYTES, "the message's text")
    if text.lstrip().startswith("-----BEGIN PGP MESSAGE"):
        raise InputError(_LOCKED)
    if automatic or _MACHINE.match(address[:200]):
        found = all_of(text, Reason.AUTOMATIC)
    else:
        given = [each._replace(end=min(each.end, len(text))) for each in draft.exclusions]
        found = quoting.in_mail(text, given, f"{name} {address.split('@')[0]}", arrows)
    return Record(text, address or name or None, date, found, "e-mail", alias=name if address else "")


def sender(header: str) -> tuple[str, str]:
    """The name and the address. An unquoted "Lee, Ann <a@b>" is one sender, though it parses as two."""
    try:
        found = getaddresses([header[:1000]])
    except RecursionError:
        found = []
    angled = re.search(r"<([^<>\s]+@[^<>\s]+)>\s*$", header[:1000])
    name, address = next(
        (each for each in found if "@" in each[1]), (header.split("<")[0], angled[1] if angled else "")
    )
    try:
        words = [_text(each, charset) if isinstance(each, bytes) else each for each, charset in decode_header(name)]
    except errors.HeaderParseError, InputError:
        words = [name]
    return "".join(words).strip(" \"'"), address.lower()


def _header(message: Message, name: str) -> str:
    value = next((value for key, value in message.raw_items() if key.lower() == name.lower()), "")
    return " ".join(value.encode("ascii", "surrogateescape").decode(errors="replace").split())


def _date(header: str) -> str | None:
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(header).isoformat()
    return dates.stamped(header)


def _bodies(part: Message) -> list[Message]:
    """The parts that a mail program shows as the message. Attachments, and messages sent on, are others' work."""
    if part.get_content_maintype() == "text":
        attached = part.get_content_disposition() == "attachment" or "name" in str(part.get("Content-Type", "")).lower()
        shown = part.get_content_subtype() in ("plain", "html") and not attached and not part.get_filename()
        return [part] if shown else []
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        return []
    found = [_bodies(each) for each in part.get_payload() if isinstance(each, Message)]
    if part.get_content_subtype() == "alternative":
        # The last is the richest. The plain one has been wrapped, and has links and emphasis written into it.
        return next((each for each in reversed(found) if any(_has_words(body) for body in each)), [])
    return [body for each in found for body in each]


def _has_words(body: Message) -> bool:
    payload = body.get_payload(decode=True)
    return isinstance(payload, bytes) and bool(re.search(rb"(?:^|>)\s{0,200}[^<>\s]", payload))


def _text(content: bytes, charset: str | None) -> str:
    with suppress(LookupError, ValueError):
        return content.decode(_SUPERSETS.get(charset or "", charset or "ascii"))
    return decode(content)


def _draft(bodies: list[Message]) -> tuple[Draft, bool]:
    """The text, and whether an arrow at the start of a line still marks it as quoted."""
    draft, arrows = Draft(), True
    for body in bodies:
        content = body.get_payload(decode=True)
        assert isinstance(content, bytes)
        limits.check(len(content), limits.TEXT_BYTES, "the message's text")
        text = _text(content, body.get_content_charset()).replace("\r\n", "\n").replace("\r", "\n")
        draft.add("\n" * bool(draft.length))
        if body.get_content_subtype() == "html":
            from verification.intake import html

            draft.extend(html.of_mail(text))
        elif str(body.get_param("format")).lower() == "flowed":
            draft.extend(_unflowed(text, str(body.get_param("delsp")).lower() == "yes"))
            arrows = False
        else:
            draft.add(text)
    return draft, arrows


def _unflowed(text: str, delete_space: bool) -> Draft:
    """RFC 3676: a line that ends in a space goes on in the next, and a space at its start shields a typed arrow."""
    draft, flowing, above = Draft(), False, None
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        reason, words = Reason.QUOTED if depth else None, line[depth:].removeprefix(" ")
        if not flowing or depth != above or words == "-- ":
            draft.add("\n" * (above is not None), reason if above else None)
            draft.add(">" * depth + " " * bool(depth), reason)
        flowing, above = words.endswith(" ") and words != "-- ", depth
        draft.add(words[:-1] if flowing and delete_space else words, reason)
    return draft
