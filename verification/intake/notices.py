"""What a messaging program writes in a sender's name."""

import re

from verification.intake import phrases
from verification.intake.phrases import either, pattern
from verification.intake.records import Exclusion, Reason, all_of

_ENCRYPTED = rf"(?=(?-i:[A-Z])){either(phrases.ENCRYPTED)}[^.]{{0,20}}\. .*"
_NOTICE = rf"\u200e?(?:{either(phrases.CHAT_NOTICES)}|{_ENCRYPTED}|(?P<media><{either(phrases.OMITTED)}>))\.?"
_TAPBACK = rf"(?-i:{either(phrases.TAPBACKS)}) (?:[“„«\"].*[”“»\"]|an (?:image|attachment)|a (?:movie|photo))"
_RETWEET = re.compile(r"(?:^|(?<=\s))RT @\w+:.*|^RT @\w.*", re.DOTALL)
_ARROWED = re.compile(r"^>>> (?s:.*)|^> .*(?:\n> .*)*", re.MULTILINE)


def whole(text: str) -> list[Exclusion]:
    """For a message that is nothing but a notice."""
    found = pattern(_NOTICE).fullmatch(text.strip()) if len(text) < 300 else None
    return all_of(text, Reason.PLACEHOLDER if found["media"] else Reason.NOTICE) if found else []


def tapback(text: str) -> list[Exclusion]:
    return all_of(text, Reason.QUOTED) if pattern(_TAPBACK).fullmatch(text.strip().replace("\n", " ")) else []


def retweet(text: str) -> list[Exclusion]:
    """With a comment before it, the comment stays."""
    found = _RETWEET.search(text) if "RT @" in text else None
    return [Exclusion(*found.span(), Reason.FORWARDED)] if found else []


def arrowed(text: str) -> list[Exclusion]:
    """Quotations, as Slack, Discord, WhatsApp and forums mark them."""
    return [Exclusion(*each.span(), Reason.QUOTED) for each in _ARROWED.finditer(text)] if "> " in text else []
