"""Signatures, footers and banners that no table knows, found by their standing in message after message.

The lines are counted in SQLite, so that memory does not grow with the mailbox.
"""

import sqlite3
from functools import cached_property
from itertools import takewhile

from verification.intake import signatures
from verification.intake.lines import Lines
from verification.intake.records import Exclusion, Reason, Record

_FIRST_LINES, _LAST_LINES = 6, 30
# Fewer words than this may be a closing phrase that the writer types each time, which is style.
_LONG, _LONGEST = 12, 250


def _key(line: str) -> int:
    return hash(" ".join(line.split()))


def _applies(record: Record) -> bool:
    """Mail and rows of a table. Chats have no signatures, and people do repeat themselves there."""
    return bool(record.place) and record.genre in ("e-mail", None) and "\n" in record.whole


class Boilerplate:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database
        database.execute("CREATE TABLE ends (body, line, sender, greeting, PRIMARY KEY (body, line)) WITHOUT ROWID")

    def count(self, record: Record) -> None:
        if not _applies(record):
            return
        text = record.text
        lines = [line for line in text.split("\n") if line.strip()]
        ends = lines[:_FIRST_LINES] + lines[_FIRST_LINES:][-_LAST_LINES:]
        body, sender = _key(text), hash(record.author)
        rows = [(body, _key(line), sender, line is lines[0] and _is_greeting(line)) for line in ends]
        self.database.executemany("INSERT OR IGNORE INTO ends VALUES (?, ?, ?, ?)", rows)

    @cached_property
    def repeated(self) -> dict[int, bool]:
        """Lines that several messages share, and whether there are three such messages or two senders.

        One letter sent to many people is the writer's own, so only messages that differ in more than a greeting count.
        """
        found = self.database.execute(
            """
            WITH individual AS (SELECT body FROM ends GROUP BY line HAVING count(*) = 1 AND NOT max(greeting))
            SELECT line, count(*) > 2 OR count(DISTINCT sender) > 1 FROM ends
            WHERE body IN individual GROUP BY line HAVING count(*) > 1
            """
        )
        return dict(found)

    def mark(self, record: Record) -> list[Exclusion]:
        """The record's exclusions, with its boilerplate among them."""
        if not _applies(record) or not self.repeated:
            return list(record.exclusions)
        lines, name = Lines(record.whole, record.exclusions), f"{record.alias} {(record.author or '').split('@')[0]}"
        own = signatures.above_postscript(lines)
        top = [*takewhile(lambda number: self.repeated.get(_key(lines.bare[number])), own[:_FIRST_LINES])]
        if top and len(lines.bare[top[0]].split()) > 8 and self._is_long(lines, top) and len(top) < len(own):
            lines.mark(next(lines.paragraphs())[: len(top)], Reason.BOILERPLATE)
        tail = [*takewhile(lambda number: _key(lines.bare[number]) in self.repeated, own[: -_LAST_LINES - 1 : -1])]
        # With the line above, which may be a sign-off that this writer varies.
        rest = signatures.after_sign_off(lines, own[-len(tail) - 1 :], name) if tail else None
        if rest is not None:
            found = [number for number in rest if number in tail]
            enough = sum(len(lines.bare[number].split()) for number in found) > 2
        else:
            found = tail[::-1]
            # Beyond this it is no footer, but a draft that was sent again.
            enough = self._is_long(lines, found) and sum(len(lines.bare[each].split()) for each in found) < _LONGEST
        if enough or any(signatures.is_contact_line(lines.bare[number]) for number in found):
            lines.mark(found, Reason.BOILERPLATE)
        return lines.exclusions()

    def _is_long(self, lines: Lines, numbers: list[int]) -> bool:
        texts = [lines.bare[number] for number in numbers]
        return sum(len(text.split()) for text in texts if self.repeated[_key(text)]) >= _LONG


def _is_greeting(line: str) -> bool:
    return len(line.split()) <= 5 and line.rstrip()[-1] not in ".?"
