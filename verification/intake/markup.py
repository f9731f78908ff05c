"""From a tree of elements to running text, for HTML, Word and OpenDocument alike."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from lxml import etree

from verification.errors import InputError
from verification.intake import limits
from verification.intake.records import Draft

Element = Any
# Entities stay unexpanded, and nothing that a file refers to is fetched.
SAFELY = {"resolve_entities": False, "no_network": True, "load_dtd": False, "huge_tree": True, "remove_comments": True}
_SPACES = re.compile(r"[ \t\r\n\f]+")


class Role(NamedTuple):
    """What an element is to the text."""

    # The line breaks that set it off.
    breaks: int = 0
    # What it stands for, as a tab does.
    stands_for: str = ""
    # Why all that it holds is excluded.
    reason: str | None = None
    skipped: bool = False
    # Whether spaces inside it are the writer's. Otherwise they are the markup's, and a run of them is one.
    verbatim: bool = False
    # Whether the text directly inside it is only the markup's own layout.
    hollow: bool = False


def parse_xml(content: bytes) -> Element:
    try:
        return without_entities(etree.fromstring(content, etree.XMLParser(**SAFELY)))
    except etree.XMLSyntaxError as error:
        raise damaged(error) from None


def without_entities(element: Element) -> Element:
    declared = element.getroottree().docinfo.internalDTD
    if declared is not None and declared.entities():
        raise InputError("the file declares XML entities, which Penmark does not expand")
    return element


def damaged(error: etree.XMLSyntaxError) -> InputError:
    if "entit" in error.msg.lower():
        return InputError("the file uses XML entities, which Penmark does not expand")
    return InputError(f"the file is damaged or cut short, at line {error.lineno:,} of its XML")


class _Writer:
    def __init__(self) -> None:
        self.draft = Draft()
        # What is owed before the next words, and the line breaks that already end the text.
        self.breaks, self.space, self.ended = 0, False, 0
        self.reason: str | None = None

    def write(self, text: str, reason: str | None, verbatim: bool) -> None:
        spaced = False
        if not verbatim:
            text = _SPACES.sub(" ", text)
            self.space, spaced = self.space or text[0] == " ", text[-1] == " "
            if not (text := text.strip(" ")):
                return
        gap = "\n" * (self.breaks - self.ended) or " " * (self.space and not self.ended and text[0] != "\n")
        if self.draft.length:
            self.draft.add(gap, reason if reason == self.reason else None)
        self.draft.add(text, reason)
        limits.check(self.draft.length, limits.TEXT_BYTES, "the text")
        ending = len(text) - len(text.rstrip("\n"))
        self.ended = ending + (max(self.ended, self.breaks) if ending == len(text) else 0)
        self.breaks, self.space, self.reason = 0, spaced, reason


def flatten(root: Element, role_of: Callable[[Element], Role]) -> Draft:
    writer, within = _Writer(), [Role()]
    walk = etree.iterwalk(root, events=("start", "end", "pi"))
    for event, element in walk:
        if event == "start":
            role, outer = role_of(element), within[-1]
            if outer.reason or outer.verbatim:
                role = role._replace(reason=outer.reason or role.reason, verbatim=outer.verbatim or role.verbatim)
            within.append(role)
            if role.skipped:
                walk.skip_subtree()
                continue
            writer.breaks = max(writer.breaks, role.breaks)
            if role.stands_for:
                writer.write(role.stands_for, role.reason, verbatim=True)
            text = element.text
        else:
            if event == "end":
                writer.breaks = max(writer.breaks, within.pop().breaks)
            role, text = within[-1], element.tail if element is not root else None
        if text and not role.hollow:
            writer.write(text, role.reason, role.verbatim)
    return writer.draft
