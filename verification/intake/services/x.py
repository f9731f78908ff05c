"""X's (Twitter's) archives: posts, long posts and direct messages."""

import re
from collections.abc import Callable, Iterable

from verification.intake import dates, notices
from verification.intake.objects import Fields, Item, listed, text, unescaped, within
from verification.intake.records import Exclusion, Reason, Record, all_of
from verification.intake.source import Account

_SHORT_LINK = re.compile(r"https?://t\.co/\w+")
# The program adds these at the end, for a photo or a quoted post.
_ADDED_LINKS = re.compile(
    r"(?:https?://(?:t\.co/\w+|(?:mobile\.)?(?:twitter|x)\.com/\S*?(?:status|media)/\S+) ?){1,4}$"
)


def knows(fields: Fields) -> bool:
    wrapped = within(fields, "tweet") or within(fields, "noteTweet") or within(fields, "messageCreate")
    return bool(wrapped) or {"id_str", "created_at", "entities"} <= fields.keys()


def account(objects: Callable[[str], Iterable[Fields]]) -> Account:
    own = next((within(fields, "account") for fields in objects(r"(?:data/)?account\.js")), {})
    long = (dates.stamped(text(each, "noteTweet", "createdAt")) for each in objects(r"(?:data/)?note-tweets?\.js"))
    name = text(own, "username")
    return Account(name or None, {text(own, "accountId"): name}, continued=frozenset(filter(None, long)))


def _as_typed(escaped: str, links: list[Fields]) -> str:
    """Every link has been swapped for a short one of X's own."""
    long = {text(each, "url") or text(each, "shortUrl"): each for each in links}

    def restored(found: re.Match[str]) -> str:
        link = long.get(found[0], {})
        return text(link, "expanded_url") or text(link, "expandedUrl") or text(link, "expanded") or found[0]

    return unescaped(_SHORT_LINK.sub(restored, escaped))


def read(item: Item, account: Account) -> Record:
    if message := within(item.fields, "messageCreate"):
        whole, sender = _as_typed(text(message, "text"), listed(message, "urls")), text(message, "senderId")
        date = dates.stamped(text(message, "createdAt"))
        return Record(whole, account.names.get(sender), date, _added(whole), "chat", account=f"x:{sender}")
    if note := within(item.fields, "noteTweet"):
        whole = _as_typed(text(note, "core", "text"), listed(note, "core", "urls"))
        return Record(whole, date=dates.stamped(text(note, "createdAt")), genre="post")
    post = within(item.fields, "tweet") or item.fields
    whole = _as_typed(text(post, "full_text") or text(post, "text"), listed(post, "entities", "urls"))
    date = dates.stamped(text(post, "created_at"))
    edits = within(post, "edit_info", "initial") or within(post, "edit_info", "edit", "editControlInitial")
    versions = edits.get("editTweetIds")
    replaced = isinstance(versions, list) and text(post, "id_str") in versions[:-1]
    if replaced or (date in account.continued and "…" in whole):
        found = all_of(whole, Reason.DELETED)
    elif "retweeted_status" in post:
        found = all_of(whole, Reason.FORWARDED)
    else:
        found = notices.retweet(whole) + _added(whole)
    return Record(whole, text(post, "user", "screen_name") or None, date, found, "post")


def _added(whole: str) -> list[Exclusion]:
    start = max(len(whole) - 500, 0)
    found = _ADDED_LINKS.search(whole, start)
    return [Exclusion(*found.span(), Reason.PLACEHOLDER)] if found else []
