"""Files that are one text: plain text, Markdown and source code, and the last step for Word, RTF and PDF."""

import re
from collections.abc import Iterable
from email.utils import parseaddr

from verification.intake import dates, quoting
from verification.intake.lines import Lines
from verification.intake.records import Exclusion, Reason, Record
from verification.intake.source import Found, Source

_FRONT_MATTER = re.compile(r"\A---\n\w[\w-]*:(?s:.){0,5000}?\n---$", re.MULTILINE)
_IN_MARKDOWN = re.compile(r"^```(?s:.){0,100000}?^```|(?P<quoted>^ {0,3}>.*(?:\n {0,3}>.*)*)", re.MULTILINE)


def record(text: str, exclusions: Iterable[Exclusion], genre: str | None) -> Record:
    """A mail that was printed or saved as text begins with its heading, which names the writer."""
    if genre == "code":
        return Record(text, genre=genre)
    top = Lines(text[:5000])
    for first in top.own()[:3]:
        if (fields := quoting.heading(top, first)) and (genre == "e-mail" or fields.is_from_a_program):
            # Below typed lines it heads an earlier message. Outlook prints the mailbox's name above it.
            if len(text[: top.starts[first]].strip(" \n_-").split("\n")[0].split()) > 3 or _is_reply(top, first):
                break
            heading = Exclusion(0, top.starts[fields.end] - 1, Reason.HEADER)
            name, address = parseaddr(fields.sender.replace(",", " ").replace("[mailto:", "<").replace("]", ">"))
            author = address.lower() if "@" in address else fields.sender
            found = quoting.in_mail(text, [heading, *exclusions], name or author)
            return Record(text, author or None, dates.stamped(fields.sent), found, "e-mail", alias=name)
    return Record(text, exclusions=quoting.in_prose(text, exclusions, genre))


def _is_reply(top: Lines, first: int) -> bool:
    """Whether anything but a name in title case stands above the heading."""
    above = [line for line in top.bare[:first] if line.strip("_- ")]
    return len(above) > 1 or any(not line.istitle() or len(line.split()) < 2 or line[-1] in ".!?,-" for line in above)


def read(source: Source) -> Found:
    yield record(source.all_text(), (), source.choices.genre)


def read_markdown(source: Source) -> Found:
    text = source.all_text()
    found = [Exclusion(*each.span(), Reason.QUOTED) for each in _IN_MARKDOWN.finditer(text) if each["quoted"]]
    found += [Exclusion(*each.span(), Reason.HEADER) for each in _FRONT_MATTER.finditer(text)]
    yield record(text, found, source.choices.genre)


def read_code(source: Source) -> Found:
    yield record(source.all_text(), (), "code")
