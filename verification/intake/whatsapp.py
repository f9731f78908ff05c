"""WhatsApp's text exports, from Android and iPhone, in any locale."""

import re
from collections.abc import Iterator

from verification.errors import InputError
from verification.intake import dates, limits, notices, phrases
from verification.intake.phrases import either, pattern
from verification.intake.records import Exclusion, Reason, Record, all_of
from verification.intake.source import Found, Source

# An iPhone puts this mark before whatever the program wrote, in every language.
_LRM = "\u200e"
_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u061c"
_UNMARKED = str.maketrans("\xa0\u202f\u2011", "  -", _MARKS)
_STAMP = rf"{dates.DAY}[^\d\]]{{1,14}}{dates.CLOCK}[^\d\]:–-]{{0,22}}?|{dates.CLOCK}[^\d\]]{{1,10}}{dates.DAY}"
_IPHONE = re.compile(rf"[{_MARKS}]*\[[{_MARKS}]*(?P<stamp>{_STAMP})\] ?")
_ANDROID = re.compile(rf"[{_MARKS}]*(?P<stamp>{_STAMP}) [-–] ")
_OLD_IPHONE = re.compile(rf"[{_MARKS}]*(?P<stamp>{_STAMP}): ")
_SENDER = re.compile(r"(.{1,100}?):(?: |$)")

_ANGLED = re.compile(rf"[{_MARKS}]?<(?P<inside>[^<>\n]{{3,300}})>[{_MARKS}]?[ \t]*$", re.MULTILINE)
_FILE_NAME = r"[^\n]{1,200}\.\w{0,5}"
_ATTACHED = (
    rf"[{_MARKS}]?(?:(?P<name>{_FILE_NAME}) \({either(phrases.ATTACHED)}\)"
    rf"|(?P<coded>[A-Z]{{3}}-\d{{8}}-WA\d+\.\w*) \([^()\n]{{3,40}}\))(?:\n(?P=name)$)?"
)
_DOCUMENT = re.compile(rf"{_FILE_NAME}(?: • [^\n]{{1,30}})?\s*")
_SHARED = rf"null|(?-i:{either(phrases.POLL)}) ?:\n.*|\w{{4,12}} ?: https://maps\.google\.com/\S+"
_OMITTED = either(phrases.OMITTED)
# Messages that were copied from a chat and pasted into this one.
_PASTED = re.compile(r"^\[\d[^\]\n]{3,30}\d[^\]\n]{0,8}\] [^:\n]{1,60}: (?s:.*)", re.MULTILINE)
_TELLS = re.compile(r"(?i)\u200e|whatsapp|end-to-end|extremo a extremo|ende-zu-ende|bout en bout|ponta a ponta|: <\w")


def _style(source: Source) -> re.Pattern[str] | None:
    """How this file's messages begin. None for prose, even with a line or two that is shaped like a message."""
    lines = [line for line in source.opening.split("\n") if line.strip()][:200]
    found = {
        style: [head for line in lines if (head := style.match(line))] for style in (_ANDROID, _IPHONE, _OLD_IPHONE)
    }
    # The style of the first line, since messages of another may be pasted into the chat.
    style = max(found, key=lambda each: (bool(lines and each.match(lines[0])), len(found[each])))
    senders = [sender for head in found[style] if (sender := _split(head.string[head.end() :])[0])]
    count, talk = len(found[style]), len(senders) > len(set(senders))
    if not count:
        return None
    if re.search(r"(?i)whatsapp|^_chat", source.name) and any(map(style.match, lines[:5])):
        return style
    if style.match(lines[0]):
        told = any(_TELLS.search(head.string) for head in found[style])
        enough = (
            told
            or (talk and 10 * count >= len(lines))
            or (len(senders) > 1 and 5 * count >= len(lines))
            or count == len(lines)
        )
    else:
        enough = talk and 2 * count > len(lines)
    return style if enough else None


def is_chat(source: Source) -> bool:
    return _style(source) is not None


def read(source: Source) -> Found:
    style = _style(source)
    assert style
    stamps = (head["stamp"].strip() for line in source.lines() if (head := style.match(line)))
    order = dates.order_of(stamps, source.choices.order, in_sequence=True)
    for line, head, text in _messages(source, style):
        sender, body = _split(text)
        try:
            date = dates.parse(head["stamp"], order)
        except InputError as error:
            raise InputError(f"line {line}: {error}") from None
        # The isolates around a mention are the program's.
        body = body.replace("\u2068", "").replace("\u2069", "").rstrip()
        if sender and sender not in phrases.ASSISTANTS:
            found = _exclusions(source, body, style is not _ANDROID, head[0][0] == _LRM)
        else:
            found = all_of(body, Reason.AUTOMATIC if sender else Reason.NOTICE)
        yield Record(body, sender, date, found, "chat", f"line {line}", line)


def _messages(source: Source, style: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str], str]]:
    """Each message's line, head and text. A title above the first is passed over."""
    first, head, parts, size = 0, None, list[str](), 0
    for number, line in enumerate(source.lines(), 1):
        if following := style.match(line):
            if head:
                yield first, head, "".join(parts)
            first, head, parts, size = number, following, [line[following.end() :]], 0
        elif head:
            parts.append(line)
            limits.check(size := size + len(line), limits.TEXT_BYTES, f"the message at line {first}")
    if head:
        yield first, head, "".join(parts)


def _split(text: str) -> tuple[str | None, str]:
    """The sender and the body. A notice has no sender, though a colon in a group's name may make it seem to."""
    if not (found := _SENDER.match(text.partition("\n")[0])):
        return None, text
    name = found[1]
    if name.count(" ") > 1:
        unclosed = sum(map(name.count, '"“”„«»')) % 2
        if unclosed or pattern(either(phrases.GROUP_CHANGES)).search(name):
            return None, text
    # A tilde marks a name that the sender chose, for someone who is not among the phone's contacts.
    return name.translate(_UNMARKED).strip().removeprefix("~").strip() or None, text[found.end() :]


def _exclusions(source: Source, body: str, iphone: bool, with_media: bool) -> list[Exclusion]:
    if found := notices.whole(body):
        return found
    if pattern(f"(?s){_SHARED}").fullmatch(body) or (len(body) < 30 and pattern(_OMITTED).fullmatch(body) and iphone):
        return all_of(body, Reason.PLACEHOLDER)
    found = notices.arrowed(body)
    if "] " in body and (pasted := _PASTED.search(body)):
        found.append(Exclusion(*pasted.span(), Reason.QUOTED))
    if ")" in body and (attached := pattern(_ATTACHED).match(body)):
        source.attachments.add((attached["name"] or attached["coded"]).strip(_MARKS))
        found.append(Exclusion(*attached.span(), Reason.PLACEHOLDER))
    marks = [each for each in _ANGLED.finditer(body) if _is_the_programs(each)] if ">" in body else []
    for mark in marks:
        source.attachments.add(mark["inside"].partition(":")[2].strip())
        found.append(Exclusion(*mark.span(), Reason.PLACEHOLDER))
    if iphone and _LRM in body:
        if body.removeprefix("\u200f")[0] == _LRM and not (marks and marks[0].start() <= 1):
            return all_of(body, Reason.PLACEHOLDER if with_media else Reason.NOTICE)
        if with_media:
            # A caption stands before the mark. So does a document's name, with its count of pages.
            start = body.index(_LRM) if not marks or "•" in body else marks[0].start()
            end = marks[0].end() if marks else len(body)
            named = _DOCUMENT.fullmatch(body[:start].rstrip("• ")) and re.search(r"\.\w{2,5}[ •]*$", body[:start])
            found.append(Exclusion(0 if named else start, end, Reason.PLACEHOLDER))
    return found


def _is_the_programs(angled: re.Match[str]) -> bool:
    """As <Media omitted> or <This message was edited> in any language, but not <sigh> or <insert excuse here>."""
    inside = angled["inside"].strip(f" {_MARKS}")
    if angled[0][0] == _LRM or re.fullmatch(r"\w[\w ]{2,20}: ?\d{8}-.+", inside):
        return True
    worded = " " in inside or not inside.isascii()
    return worded and inside[0].isalpha() and not inside[0].islower() and not inside.isupper() and len(inside) < 50
