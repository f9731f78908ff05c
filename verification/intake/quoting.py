"""Other people's words in a mail: quoted lines, the lines that introduce them, and earlier messages below."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from verification.intake import phrases, signatures
from verification.intake.lines import Lines
from verification.intake.phrases import either, pattern
from verification.intake.records import Exclusion, Reason

_LONGEST_LEAD_IN = 400
_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_CLOCK = re.compile(r"\d[:h]\d\d|\d\d\.\d\d(?![.\d])")
_YEAR = re.compile(r"(?:19|20)\d\d|\d[/.-]\d\d?[/.-]\d\d")
_ENDINGS = (":", "：", "wrote")
_RULE = re.compile(r"[-_=*]{5,}")
# More than forty, and a frown.
_TYPED_ARROW = re.compile(r">(?:[\d=$€£]|[:;._]\S)")
_INSERTED = re.compile(r"\[(?:cid|image): ?[^\]\n]{0,200}\]|(?<=\S)<(?:https?://|mailto:|tel:)[^\s<>]{1,2000}>")
# Found quickly, so that most texts never meet the slower rules.
_HINT = re.compile(r"[:：][ \t]*\n\s{0,9}>|[-_]{3} ?\w|\w@\w|\d:\d\d")

_ATTRIBUTION = rf"\b{either(phrases.WROTE)}.{{0,200}}[:：]$"
_OPENING = rf"\W*(?:{either(phrases.ON_DATE)}\s|\d)"
_FROM = rf"\**{either(phrases.FROM)}\**\s?[:：]"
_SENT = rf"\**{either(phrases.SENT)}\**\s?[:：]"
_FIELD = rf"\**{either(phrases.FROM, phrases.SENT, phrases.OTHER_FIELDS)}\**\s?[:：]"
_DIVIDER = rf"[-_=*\s]*(?:{either(phrases.ORIGINAL)}|(?P<forward>{either(phrases.FORWARDED)}))\s?(?::|[-_=*\s]{{2,}})"


def in_mail(text: str, given: Iterable[Exclusion] = (), name: str = "", arrows: bool = True) -> list[Exclusion]:
    """`name` is the sender's. Without `arrows`, the format has said which lines are quoted."""
    inserted = [Exclusion(*found.span(), Reason.PLACEHOLDER) for found in _INSERTED.finditer(text)]
    lines = Lines(text, [*given, *inserted])
    if arrows:
        _mark_arrows(lines)
    _mark_lead_ins(lines)
    signatures.mark(lines, name)
    return lines.exclusions()


def in_prose(text: str, given: Iterable[Exclusion], genre: str | None) -> list[Exclusion]:
    """Prose is left whole, unless it is called mail or holds what only a mail program writes."""
    if genre != "e-mail":
        if "\n" not in text or not _HINT.search(text):
            return list(given)
        lines = Lines(text)
        _mark_arrows(lines)
        if not _mark_lead_ins(lines, strict=True):
            return list(given)
    return in_mail(text, given)


class Heading(NamedTuple):
    """A block of From, Sent, To and Subject."""

    sender: str
    sent: str
    # The line after it.
    end: int

    @property
    def is_from_a_program(self) -> bool:
        """A memo's or a diary's heading has neither an address nor a time of day."""
        return bool(_ADDRESS.search(self.sender) or _CLOCK.search(self.sent))


def heading(lines: Lines, first: int) -> Heading | None:
    """The one that begins at this line."""
    if not pattern(_FIELD).match(lines.bare[first][:40]):
        return None
    fields, count, end = dict[str, str](), 0, first
    for number in range(first, min(first + 30, len(lines))):
        line = lines.bare[number]
        if count > 4 and "from" not in fields:
            break
        if label := pattern(_FIELD).match(line[:40]):
            count, end = count + 1, number + 1
            role = "from" if pattern(_FROM).match(label[0]) else "sent" if pattern(_SENT).match(label[0]) else "other"
            fields.setdefault(role, line[label.end() :].strip("* \t"))
        # A long list of recipients wraps, and some programs leave a line between fields.
        elif number > end + 1 and not (line and ("@" in line or ";" in line)):
            break
    enough = count >= 3 or (count == 2 and "sent" in fields and _ADDRESS.search(fields.get("from", "")))
    return Heading(fields["from"], fields.get("sent", ""), end) if "from" in fields and enough else None


def _mark_arrows(lines: Lines) -> None:
    quoted = [line.startswith(">") for line in lines.bare] + [False]
    for number, line in enumerate(lines.bare):
        beside = quoted[number - 1], quoted[number + 1]
        if quoted[number]:
            found = any(beside) or not _TYPED_ARROW.match(line)
        else:
            # The tail of a long quoted line, which a program wrapped without an arrow.
            above = lines.bare[number - 1]
            found = all(beside) and len(above) > 65 and above[-1].isalnum() and line[:1].islower() and len(line) < 25
        if found:
            lines.mark([number], Reason.QUOTED)


def _mark_lead_ins(lines: Lines, strict: bool = False) -> bool:
    """A lead-in covers everything below it, unless the quotation is marked, so that answers can stand between."""
    found = False
    for number in lines.own():
        if len(lines.bare[number]) > _LONGEST_LEAD_IN or not (lead_in := _lead_in(lines, number, strict)):
            continue
        found, (first, reason) = True, lead_in
        if first and _RULE.fullmatch(lines.bare[first - 1]):
            first -= 1
        if not _precedes_quotation(lines, number):
            lines.mark(range(first, len(lines)), reason)
            break
        lines.mark(range(first, number + 1), reason)
    return found


def _precedes_quotation(lines: Lines, number: int) -> bool:
    following = lines.next_after(number)
    return following is not None and lines.reasons[following] == Reason.QUOTED


def _lead_in(lines: Lines, number: int, strict: bool) -> tuple[int, Reason] | None:
    """The first line of a lead-in that ends at this one, or begins there if it is a heading."""
    line = lines.bare[number]
    if (line[0] in "-_=*" or line[-1] == ":") and (divider := pattern(_DIVIDER).fullmatch(line)):
        # "Original message:" may be typed above a quotation of any length.
        if line[0] in "-_=*" or (divider["forward"] and not strict):
            return number, Reason.FORWARDED if divider["forward"] else Reason.QUOTED
    elif line.rstrip("- ").endswith(_ENDINGS) and (first := _attribution(lines, number, strict)) is not None:
        return first, Reason.QUOTED
    if (":" in line or "：" in line) and (fields := heading(lines, number)):
        return (number, Reason.QUOTED) if not strict or fields.is_from_a_program else None
    return None


def _attribution(lines: Lines, last: int, strict: bool) -> int | None:
    """As "On 3 May, Ann wrote:", over up to three lines. The shortest run that will do, to spare typed lines."""
    marked, unopened = _precedes_quotation(lines, last), None
    for first in range(last, max(last - 3, -1), -1):
        if not lines.bare[first] or lines.reasons[first]:
            break
        joined = " ".join(lines.bare[first : last + 1]).strip("- ")[:_LONGEST_LEAD_IN]
        wrote = pattern(_ATTRIBUTION).search(joined.removesuffix(":") + ":")
        address, dated = _ADDRESS.search(joined), _YEAR.search(joined) and _CLOCK.search(joined)
        # An address and a date need no table of languages.
        sure = (wrote and (address or dated)) or (address and dated)
        if sure or (marked and not strict and (wrote or (address and first == last))):
            if pattern(_OPENING).match(joined) and (sure or re.search(r"\d", joined)):
                return first
            if unopened is None or lines.bare[first].endswith("<"):
                unopened = first
    return unopened
