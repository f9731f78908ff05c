"""Outlook's .msg files."""

import struct
from dataclasses import replace

from oxmsg import Message

from verification.errors import InputError
from verification.intake import html, mail, office
from verification.intake.records import Draft
from verification.intake.source import Found, Source

# Property ids, from MS-OXPROPS. Inside a company, the usual address is Exchange's own and not an e-mail address.
_SMTP_ADDRESSES = (0x5D02, 0x5D01, 0x0065, 0x0C1F)
_NAMES = (0x0042, 0x0C1A)
_COMPRESSED_RTF = 0x1009
_DELIVERED = 0x0E06


def read(source: Source) -> Found:
    content = source.content()
    try:
        message = Message.load(content)
        properties, kind = message.properties, message.message_class.lower()
        name, address = mail.sender(message.sender or "")
        stored = [(properties.str_prop_value(each) or "").strip("\0 ") for each in _SMTP_ADDRESSES]
        address = address or next((each.lower() for each in stored if "@" in each), "")
        name = name.strip("\0") or next(filter(None, map(properties.str_prop_value, _NAMES)), "")
        date = message.sent_date or properties.date_prop_value(_DELIVERED)
        page, plain, rtf = message.html_body, message.body, properties.binary_prop_value(_COMPRESSED_RTF)
    except OSError, ValueError, LookupError, OverflowError, RecursionError, struct.error:
        raise InputError("the Outlook message is damaged or cut short") from None
    if "smime" in kind and not (page or plain):
        raise InputError("the message is encrypted. Open it in Outlook, and save the text")
    draft = html.of_mail(page) if page else Draft()
    if not draft.whole.strip():
        draft = Draft([((plain or _from_rtf(rtf)).replace("\r\n", "\n").replace("\0", ""), None)])
    automatic = kind.startswith(("report.", "ipm.note.rules."))
    found = mail.record(draft, name, address.strip("\0"), date.isoformat() if date else None, automatic)
    yield replace(found, place="the message")


def _from_rtf(compressed: bytes | None) -> str:
    import compressed_rtf

    try:
        content = compressed_rtf.decompress(compressed) if compressed else b""
    # It raises nothing narrower.
    except Exception:
        raise InputError("the Outlook message's text is damaged") from None
    return office.from_rtf(content)
