"""DiscordChatExporter's JSON, and Discord's own data package. The CSV of either is read as a table."""

import re
from collections.abc import Callable, Iterable

from verification.intake import dates, notices
from verification.intake.objects import Fields, Item, text, within
from verification.intake.records import Reason, Record, all_of
from verification.intake.source import Account

# By name in the exporter's files, and by number in Discord's.
_TYPED = ("", "Default", "Reply", "0", "19")
_EMOJI = re.compile(r"<a?(:\w+:)\d+>")


def knows(fields: Fields) -> bool:
    exported = {"content", "timestamp"} <= fields.keys() and {"isBot", "discriminator"} & within(
        fields, "author"
    ).keys()
    return bool(exported) or {"ID", "Timestamp", "Contents", "Attachments"} <= fields.keys()


def account(objects: Callable[[str], Iterable[Fields]]) -> Account:
    """A data package holds only its owner's messages."""
    names = [text(fields, "username") for fields in objects(r"[^/]+/user\.json") if "email" in fields or "id" in fields]
    return Account(owner=next(filter(None, reversed(names)), None))


def read(item: Item, account: Account) -> Record:
    fields, author = item.fields, within(item.fields, "author")
    whole = _EMOJI.sub(r"\1", text(fields, "content") or text(fields, "Contents"))
    handle, nickname = text(author, "name") or text(author, "username"), text(author, "nickname")
    reason: Reason | None
    if author.get("isBot") or author.get("bot"):
        reason = Reason.AUTOMATIC
    else:
        reason = None if text(fields, "type") in _TYPED else Reason.NOTICE
    return Record(
        whole,
        (handle if nickname in handle else f"{nickname} ({handle})") or None,
        dates.stamped(text(fields, "timestamp") or text(fields, "Timestamp")),
        all_of(whole, reason) or notices.arrowed(whole),
        "chat",
        account=f"discord:{text(author, 'id')}" if text(author, "id") else None,
    )
