"""What a program or an employer adds to a mail. A typed sign-off, the name under it and a P.S. stay."""

import re
from collections.abc import Sequence
from itertools import takewhile

from verification.intake import phrases
from verification.intake.lines import Lines
from verification.intake.phrases import either, pattern
from verification.intake.records import Reason

_LONGEST_CARD = 15
_LONGEST_FOOTER = 3000

_POSTSCRIPT = re.compile(r"(?i)\(?p\.? ?(?:p\.? ?)*[sd]\b")
_CONTACT = re.compile(r"\d[\d ()./-]{6,20}\d\d|www\.|https?://|\w@\w| [|•·] ")
_REACH = re.compile(r"\d[\d ()./-]{7,20}\d\d$|https?://")
_COMPANY = re.compile(r"\b(?:Ltd|LLP|LLC|Inc|Corp|plc|PLC|Limited|GmbH|AG|S\.?A\.?[SU]?|S\.?L|SARL|Ltda|Lda|Co)\b")
_SIGN_OFF = rf"{either(phrases.SIGN_OFFS)}(?:\s?[,.!]*|(?P<name>[,.!] \w[\w.'’-]*(?: \w[\w.'’-]*)?))"
_SENT_FROM = either(phrases.SENT_FROM)
_BANNER = rf"\W{{0,5}}{either(phrases.BANNERS)}"
_FOOTER_OPENING = rf"\W{{0,80}}{either(phrases.FOOTER_OPENINGS)}"
_FOOTER_SIGN, _FOOTER_WORD = either(phrases.FOOTER_SIGNS), either(phrases.FOOTER_WORDS)


def mark(lines: Lines, name: str) -> None:
    _mark_delimited(lines)
    for paragraph in lines.paragraphs():
        _mark_added(lines, paragraph)
    body = above_postscript(lines)
    card = list(takewhile(lambda number: is_card_line(lines.bare[number]), body[: -_LONGEST_CARD - 1 : -1]))[::-1]
    if not (rest := after_sign_off(lines, card, name)):
        return
    texts, above = [lines.bare[number] for number in rest], card[: -len(rest)][-1:]
    # With no number or address, only a title under the whole name is sure.
    named = [
        line for line in (*(lines.bare[number] for number in above), texts[0]) if " " in line and is_name(line, name)
    ]
    titled = named and texts[-1] not in named and all(text[0].isupper() and text[-1].isalpha() for text in texts)
    if titled or any(map(has_contact, texts)):
        lines.mark(rest, Reason.SIGNATURE)


def above_postscript(lines: Lines) -> list[int]:
    """The writer's lines without a P.S., since that may be typed below the signature."""
    return list(takewhile(lambda number: not is_postscript(lines.bare[number]), lines.own()))


def is_postscript(line: str) -> bool:
    return bool(_POSTSCRIPT.match(line))


def has_contact(line: str) -> bool:
    return bool(_CONTACT.search(line[:300]) or _COMPANY.search(line[:300]))


def is_card_line(line: str) -> bool:
    """A name, title, address or number, and not a sentence."""
    words = line[:300].split()
    if " | " in line or " • " in line or _is_sign_off(line):
        return True
    small = sum(word.isalpha() and word.islower() for word in words)
    # As "Call me 01632 960001" and "See https://example.org".
    if _REACH.search(line[:300]) and (small > line.islower() or re.match(r"[^:]*\w https?:", line)):
        return False
    ended = line[-1] in ".?!" and not _COMPANY.search(line[-10:])
    return len(line) < 300 and small <= max(3, len(words) // 3) and not (ended and small)


def is_contact_line(line: str) -> bool:
    return has_contact(line) and is_card_line(line)


def _is_sign_off(line: str) -> re.Match[str] | None:
    return pattern(_SIGN_OFF).fullmatch(line) if len(line) < 60 else None


def is_name(line: str, name: str) -> bool:
    """The sender's initials, first name or whole name. `name` may hold their address too."""
    if len(line) > 40:
        return False
    own, words = re.findall(r"[^\W\d_]+", name.casefold()), re.findall(r"\w+", line.casefold())
    words = [word for word in words if word.strip("x")]
    initials = {each[0] for each in own}
    matched = (any(each.startswith(word) for each in own) or (len(word) < 3 and {*word} <= initials) for word in words)
    return 0 < len(words) <= 3 and all(matched)


def after_sign_off(lines: Lines, numbers: Sequence[int], name: str) -> Sequence[int] | None:
    """The lines below the typed sign-off and name. None if there is neither."""
    texts = [lines.bare[number] for number in numbers]
    for place in reversed(range(len(texts))):
        if sign_off := _is_sign_off(texts[place]):
            below = texts[place + 1] if place + 1 < len(texts) else ""
            named = not sign_off["name"] and len(below.split()) <= 3 and not has_contact(below)
            return numbers[place + 1 + named :]
    for place, text in enumerate(texts):
        if is_name(text, name):
            # A whole name that heads a block of its own is the block's.
            heads = len(text.split()) > 1 and numbers[place] + 1 in numbers
            return numbers[place + (not heads) :]
        if is_name(re.split(r" [|•·–—-] |, ", text[:100])[0], name) and has_contact(text):
            return numbers[place:]
    return None


def _mark_delimited(lines: Lines) -> None:
    """From "-- " to a postscript or a quotation. Two bare dashes may be typed, so they need a card below."""
    for number in lines.own():
        if lines.bare[number] != "--" or lines.reasons[number]:
            continue
        below = range(number + 1, min(number + 200, len(lines)))
        block = [
            *takewhile(
                lambda each: (
                    lines.reasons[each] not in (Reason.QUOTED, Reason.FORWARDED) and not is_postscript(lines.bare[each])
                ),
                below,
            )
        ]
        filled = [lines.bare[each] for each in block if lines.bare[each]]
        if lines.raw[number] in ("-- ", "--\xa0") or all(map(is_card_line, filled[:2])):
            lines.mark([number, *block], Reason.SIGNATURE)


def _mark_added(lines: Lines, paragraph: list[int]) -> None:
    """Phones' lines, banners and legal footers. Each may share its paragraph with typed lines."""
    for place, number in enumerate(paragraph):
        line = lines.bare[number]
        if lines.reasons[number]:
            continue
        if len(line) < 120 and _is_advert(line):
            lines.mark([number], Reason.SIGNATURE)
        elif pattern(_BANNER).match(line):
            lines.mark(_sentences_from(lines, paragraph[place : place + 8]), Reason.FOOTER)
        elif pattern(_FOOTER_OPENING).match(line):
            rest = [*takewhile(lambda each: not is_postscript(lines.bare[each]), paragraph[place : place + 40])]
            if _is_footer(" ".join(lines.bare[each] for each in rest)[:_LONGEST_FOOTER]):
                ruled = place and not lines.bare[paragraph[place - 1]].strip("-_=* ")
                lines.mark([paragraph[place - 1], *rest] if ruled else rest, Reason.FOOTER)


def _is_advert(line: str) -> bool:
    """As "Sent from my iPhone", but not "Get your phone back" or "Sent from my phone because the laptop died"."""
    if not pattern(_SENT_FROM).fullmatch(line):
        return False
    words = line.split("<")[0].split()
    return ("Outlook" in line or words[0].lower() != "get") and sum(map(str.islower, words[3:])) <= 4


def _sentences_from(lines: Lines, numbers: list[int]) -> list[int]:
    """The first line, and those that it wraps onto."""
    taken = numbers[:1]
    for number in numbers[1:]:
        if not 55 < len(lines.bare[taken[-1]]) < 100:
            break
        taken.append(number)
    return taken


def _is_footer(text: str) -> bool:
    sign = pattern(_FOOTER_SIGN).search(text)
    others = text[: sign.start()] + text[sign.end() :] if sign else text
    return len({word.lower() for word in pattern(_FOOTER_WORD).findall(others)}) >= (1 if sign else 4)
