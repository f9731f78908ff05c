"""Slack's workspace exports."""

import re
from collections.abc import Callable, Iterable

from verification.intake import dates, notices
from verification.intake.objects import Fields, Item, text, unescaped, within
from verification.intake.records import Reason, Record, all_of
from verification.intake.source import Account

_TYPED = ("", "thread_broadcast", "reply_broadcast", "file_share", "me_message")
_MARKUP = re.compile(r"<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>")


def knows(fields: Fields) -> bool:
    return "ts" in fields and (fields.get("type") == "message" or {"user", "text"} <= fields.keys())


def name(profile: Fields) -> str:
    real, shown = text(profile, "real_name") or text(profile, "name"), text(profile, "display_name")
    return real if shown in real else f"{real} ({shown})" if real else shown


def account(objects: Callable[[str], Iterable[Fields]]) -> Account:
    users = list(objects(r"(?:org_)?users\.json"))
    names = {text(user, "id"): name(user | within(user, "profile")) or text(user, "name") for user in users}
    return Account(names=names, bots=frozenset(text(user, "id") for user in users if user.get("is_bot")))


def read(item: Item, account: Account) -> Record:
    def as_typed(found: re.Match[str]) -> str:
        sign, target, label = found.groups()
        shown = label or account.names.get(target) or target.removeprefix("mailto:")
        return sign.replace("!", "@") + shown.removeprefix("@") if sign else shown

    fields, user = item.fields, text(item.fields, "user")
    whole = unescaped(_MARKUP.sub(as_typed, text(fields, "text")))
    reason: Reason | None
    if fields.get("bot_id") or fields.get("subtype") == "bot_message" or user in account.bots or user == "USLACKBOT":
        reason = Reason.AUTOMATIC
    else:
        reason = None if text(fields, "subtype") in _TYPED else Reason.NOTICE
    return Record(
        whole,
        account.names.get(user) or name(within(fields, "user_profile")) or text(fields, "username") or None,
        dates.from_epoch(text(fields, "ts")),
        all_of(whole, reason) or notices.arrowed(whole),
        "chat",
        account=f"slack:{user}" if user else None,
    )
