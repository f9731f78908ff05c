"""Facebook's and Instagram's downloads: messages, posts and comments."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from verification.intake import dates, phrases
from verification.intake.objects import Fields, Item, listed, text, within
from verification.intake.phrases import either, pattern
from verification.intake.records import Exclusion, Reason, Record, all_of
from verification.intake.source import Account

_DID = rf"(?P<who>.{{1,60}}?) {either(phrases.DID)}[.! ]*"
_DONE = rf"(?=(?-i:[^a-z])){either(phrases.DONE)}[.! ]*"
_YOU = rf"(?=(?-i:[^a-z])){either(phrases.YOU)}"
_EDITED = rf" \({either(phrases.EDITED)}\)$"
_SHARED = {"share", "photos", "videos", "audio_files", "gifs", "files"}
_EVENTS = ("Call", "Subscribe", "Unsubscribe", "placeholder")


def knows(fields: Fields) -> bool:
    keys = fields.keys()
    return {"sender_name", "timestamp_ms"} <= keys or {"senderName", "timestamp"} <= keys or bool(_post(fields)[0])


def _repaired(string: str) -> str:
    """Each byte of UTF-8 is written as a character of its own."""
    with suppress(UnicodeError):
        return string.encode("latin-1").decode()
    return string


def account(objects: Callable[[str], Iterable[Fields]]) -> Account:
    names = (
        text(fields, "profile_v2", "name", "full_name") or text(fields, "string_map_data", "Username", "value")
        for fields in objects(r"(?:.*/)?(?:profile|personal)_information\.json")
    )
    return Account(owner=_repaired(next(filter(None, names), "")) or None)


def _post(fields: Fields) -> tuple[str, str, str]:
    """The words, writer and time of a post or a comment."""
    for data in listed(fields, "data") if "timestamp" in fields else ():
        if words := text(data, "post") or text(data, "comment", "comment"):
            return words, text(data, "comment", "author"), text(fields, "timestamp")
    if words := text(fields, "string_map_data", "Comment", "value"):
        return words, "", text(fields, "string_map_data", "Time", "timestamp")
    for captioned in (fields, *listed(fields, "media")) if "media" in fields else ():
        if "creation_timestamp" in captioned and (words := text(captioned, "title")):
            return words, "", text(captioned, "creation_timestamp")
    return "", "", ""


def read(item: Item, account: Account) -> Record:
    fields = item.fields
    if "sender_name" in fields:
        name, whole = _repaired(text(fields, "sender_name")), _repaired(text(fields, "content"))
    elif "senderName" in fields:
        name, whole = text(fields, "senderName"), text(fields, "text")
    else:
        words, name, time = _post(fields)
        return Record(_repaired(words), _repaired(name) or None, dates.from_epoch(time), genre="post")
    event = "call_duration" in fields or fields.get("type") in _EVENTS or within(fields, "sticker")
    if name in phrases.ASSISTANTS:
        found = all_of(whole, Reason.AUTOMATIC)
    elif event or fields.get("is_unsent") or fields.get("isUnsent") or _is_notice(whole, name, fields):
        found = all_of(whole, Reason.NOTICE)
    else:
        edited = pattern(_EDITED).search(whole) if whole.endswith(")") else None
        found = [Exclusion(*edited.span(), Reason.PLACEHOLDER)] if edited else []
    time = text(fields, "timestamp_ms") or text(fields, "timestamp")
    return Record(whole, name or None, dates.from_epoch(time), found, "chat")


def _is_notice(whole: str, sender: str, fields: Fields) -> bool:
    """A notice speaks of its own sender, or to them. "Bob left the group." from Ann is something that she typed."""
    if len(whole) > 300:
        return False
    if did := pattern(_DID).fullmatch(whole):
        own = f"{sender} ".startswith(f"{did['who']} ") or pattern(_YOU).fullmatch(did["who"])
        if own or (_SHARED & fields.keys() and did["who"] != "I"):
            return True
    return bool(pattern(_DONE).fullmatch(whole))
