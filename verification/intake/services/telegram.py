"""Telegram Desktop's exports: one chat or the whole account, as JSON or as HTML."""

import re
from collections.abc import Iterator
from typing import Any

from verification.intake import dates
from verification.intake.objects import Fields, Item, text
from verification.intake.records import Draft, Reason, Record, all_of
from verification.intake.source import Account

# Outside a bot's own chat, the export marks a bot by nothing but its name.
_BOT = re.compile(r"(?:[a-z ]Bot|[_ ]bot)$")


def knows(fields: Fields) -> bool:
    sent = "from_id" in fields or "actor_id" in fields or "text_entities" in fields
    return fields.get("type") in ("message", "service") and (sent or {"id", "from", "date"} <= fields.keys())


def read(item: Item, account: Account) -> Record:
    fields, draft = item.fields, Draft()
    value = fields.get("text")
    for part in value if isinstance(value, list) else [value]:
        if isinstance(part, dict):
            draft.add(text(part, "text"), Reason.QUOTED if part.get("type") == "blockquote" else None)
        elif isinstance(part, str):
            draft.add(part)
    sender, name = text(fields, "from_id"), text(fields, "from")
    # A channel's posts may each be signed by another of its editors.
    if signed := text(fields, "author"):
        sender, name = f"{sender}/{signed}", f"{signed} in {name}"
    own_chat = item.outer.get("type") == "bot_chat" and sender.removeprefix("user") == text(item.outer, "id")
    reason: Reason | None
    if fields.get("type") == "service":
        reason = Reason.NOTICE
    elif "forwarded_from" in fields:
        reason = Reason.FORWARDED
    else:
        reason = Reason.AUTOMATIC if own_chat or "via_bot" in fields or _BOT.search(name) else None
    return Record(
        draft.whole,
        name or None,
        dates.stamped(text(fields, "date")),
        all_of(draft.whole, reason) or draft.exclusions,
        "chat",
        account=f"telegram:{sender}" if sender else None,
    )


def from_page(root: Any) -> Iterator[Record]:
    from verification.intake import html, markup

    name = None
    for message in root.xpath("//div[starts-with(@class, 'message default')]"):
        if (body := message.find("div[@class='body']")) is None:
            continue
        # A run of messages from one sender names them once.
        named = body.find("div[@class='from_name']")
        name = name if named is None else (named.text or "").strip()
        forwarded = body.find("div[@class='forwarded body']")
        if (words := (body if forwarded is None else forwarded).find("div[@class='text']")) is None:
            continue
        automatic = _BOT.search(name or "") or (named is not None and "via @" in "".join(named.itertext()))
        reason = Reason.FORWARDED if forwarded is not None else Reason.AUTOMATIC if automatic else None
        draft = markup.flatten(words, html.role)
        yield Record(
            draft.whole,
            name or None,
            dates.stamped("".join(body.xpath("div[contains(@class, 'date')]/@title")), "day-first"),
            all_of(draft.whole, reason) or draft.exclusions,
            "chat",
            f"item {message.get('id', '').removeprefix('message')}",
            message.sourceline or 1,
        )
