"""The XML of SMS Backup & Restore."""

import re
from collections.abc import Iterator
from typing import IO

from lxml import etree

from verification.intake import dates, limits, markup, notices
from verification.intake.markup import Element
from verification.intake.records import Record
from verification.intake.source import Found, Source

_RECEIVED, _FROM = "1", "137"
_OWNER = "the phone's owner"
# An emoji is written as two references to its halves, and control characters as references too. XML allows neither.
_HALVES = re.compile(r"&#(5[56]\d\d\d);&#(5[67]\d\d\d);")
_FORBIDDEN = re.compile(r"&#(\d{1,2}|5[5-7]\d\d\d|6553[45]);")


def read(source: Source) -> Found:
    for number, message in enumerate(_messages(source), 1):
        text, received, address, name = _sms(message) if message.tag == "sms" else _mms(message)
        date, line = dates.from_epoch(message.get("date")), message.sourceline or 1
        record = Record(text, None, date, notices.tapback(text), "chat", f"message {number}", line, alias=_OWNER)
        if received:
            # The last digits, since one number stands with and without its country's code.
            digits = re.sub(r"\D", "", address)[-9:] if not re.search(r"[^\W\d]", address) else ""
            record.author = None if name in ("", "(Unknown)", "null") else name
            record.account, record.alias = f"phone:{digits or address}", address or "An unknown number"
        yield record


def _sms(message: Element) -> tuple[str, bool, str, str]:
    text = message.get("body", "")
    return (
        text * (text != "null"),
        message.get("type") == _RECEIVED,
        message.get("address", ""),
        message.get("contact_name", ""),
    )


def _mms(message: Element) -> tuple[str, bool, str, str]:
    parts = [part.get("text", "") for part in message.iter("part") if part.get("ct", "").startswith("text/plain")]
    members = message.get("address", "")
    senders = [each.get("address", "") for each in message.iter("addr") if each.get("type") == _FROM]
    # A group's message has all its members' names in one field.
    name = "" if "~" in members else message.get("contact_name", "")
    text = "\n".join(part for part in parts if part != "null")
    return text, message.get("msg_box") == _RECEIVED, senders[0] if senders else members, name


def _messages(source: Source) -> Iterator[Element]:
    parser, waiting = etree.XMLPullParser(tag=("sms", "mms"), encoding="utf-8", **markup.SAFELY), 0
    try:
        with source.text() as stream:
            for chunk in _chunks(stream):
                parser.feed(_FORBIDDEN.sub(_allowed, _HALVES.sub(_joined, chunk)).encode(errors="replace"))
                limits.check(waiting := waiting + len(chunk), limits.DOCUMENT_BYTES, "one message")
                for _, message in parser.read_events():
                    yield markup.without_entities(message)
                    waiting = 0
                    message.clear()
                    while message.getprevious() is not None:
                        del message.getparent()[0]
        parser.close()
    except etree.XMLSyntaxError as error:
        raise markup.damaged(error) from None


def _chunks(stream: IO[str]) -> Iterator[str]:
    """None ends inside a reference, or between the two halves of an emoji."""
    while chunk := stream.read(65_536):
        while "&" in chunk[-16:] and len(chunk) < limits.MB and (more := stream.read(17)):
            chunk += more
        yield chunk


def _joined(found: re.Match[str]) -> str:
    return "".join(map(chr, map(int, found.groups()))).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _allowed(found: re.Match[str]) -> str:
    code = int(found[1])
    return found[0] if code in (9, 10, 13) or 32 <= code < 0xD800 or 0xE000 <= code < 0xFFFE else "\ufffd" * (code > 32)
