"""Many files at once: loose, in folders or zipped. A bad file never costs the others.

Records wait in a temporary database, because boilerplate and names are known only once every file is read.
"""

import json
import logging
import sqlite3
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, Self

from verification.errors import InputError
from verification.intake import archives, formats, layouts, limits
from verification.intake.accounts import Accounts
from verification.intake.boilerplate import Boilerplate
from verification.intake.layouts import Planned
from verification.intake.records import Exclusion, Record, Refusal, Unsettled
from verification.intake.source import Choices, File, Source
from verification.monitor import SILENT, Monitor, Stopped

_REPORT_EVERY = 500


class Entry(NamedTuple):
    """A record, with where it was found."""

    record: Record
    # The writer's name or, where there is none, a description that no other writer shares.
    sender: str
    # Whether the file itself names the writer, and not only its folder.
    stated: bool
    path: str
    # The number of the file that was given, which may be a zip around `path`.
    exhibit: int
    transcribed: bool = False


class Reading:
    def __init__(self, answers: Mapping[tuple[int, str], Mapping[str, Any]] = {}, monitor: Monitor = SILENT) -> None:
        """`answers` change the choices for single files, by exhibit and path."""
        self.answers, self.monitor = answers, monitor
        self.refusals: list[Refusal] = []
        # The files that were read, and the parts of exports that hold no messages.
        self.files = self.passed_over = 0
        self._exhibits = 0
        self._accounts = Accounts()
        # An empty name makes a database on disk that is deleted when it closes.
        self._database = sqlite3.connect("", isolation_level=None)
        self._database.execute(
            "CREATE TABLE records (exhibit, path, unnamed, stated, author, date, genre, place, line, account, alias, "
            "exclusions, whole)"
        )
        self._boilerplate = Boilerplate(self._database)
        self._database.execute("BEGIN")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

    def add(self, files: Sequence[File], choices: Choices | None = None) -> None:
        """Each becomes an exhibit, numbered on from those added before."""
        self._choices = choices or Choices()
        self._done, self._total, self._stream = 0, sum(file.size for file in files), None
        numbers = {id(file): number for number, file in enumerate(files, self._exhibits)}
        self._exhibits += len(files)
        for planned in self._wanted(list(files), attachments := set[str]()):
            self._exhibit, self._allowance = numbers[id(planned.file)], archives.Allowance(planned.file.size)
            self._read(planned._replace(file=self._watched(planned.file)), attachments, 0)
            self._done, self._stream = self._done + planned.file.size, None

    def _wanted(self, files: list[File], attachments: set[str], inside: str = "") -> Iterator[Planned]:
        planned, passed_over = layouts.plan(files)
        self.passed_over += passed_over
        for each in planned:
            if inside + each.file.path in attachments:
                self.passed_over += 1
            else:
                yield each

    def _watched(self, file: File) -> File:
        def opened() -> Any:
            self._stream = file.open()
            return self._stream

        return file._replace(open=opened)

    def _report(self) -> None:
        done = self._done
        with suppress(ValueError, OSError):
            done += self._stream.tell() if self._stream else 0
        unit, name = (limits.MB, "MB") if self._total > 20 * limits.MB else (1024, "kB")
        self.monitor.progress(f"Reading, in {name}", done // unit, self._total // unit + 1)

    def _read(self, planned: Planned, attachments: set[str], depth: int) -> None:
        file = planned.file
        choices = replace(self._choices, **self.answers.get((self._exhibit, file.path), {}))
        source = Source(file, choices, planned.account)
        self._report()
        self._database.execute("SAVEPOINT file")
        try:
            self._take(source, planned, depth)
        except Stopped, sqlite3.Error:
            raise
        except Exception as error:
            self._database.execute("ROLLBACK TO file")
            needs = error.needs if isinstance(error, Unsettled) else {}
            self.refusals.append(Refusal(file.path, _cause(error), needs, self._exhibit))
        self._database.execute("RELEASE file")
        folder = file.path[: file.path.rfind("/") + 1]
        attachments.update(folder + name for name in source.attachments if folder + name != file.path)

    def _take(self, source: Source, planned: Planned, depth: int) -> None:
        limits.check(source.file.size, limits.FILE_BYTES, "the file")
        if not source.file.size:
            raise InputError("the file is empty")
        if source.choices.transcription:
            found: Any = [Record(source.choices.transcription.replace("\r\n", "\n"), alias="a typed transcription")]
        elif (reader := formats.reader_for(source)) == formats.ZIP:
            self._take_zip(source, planned.folder, depth + 1)
            return
        else:
            found = formats.read(source, reader)
        count, gaps = 0, []
        for each in found:
            if isinstance(each, Refusal):
                gaps.append(replace(each, exhibit=self._exhibit))
            elif each.place or each.whole.strip():
                self._keep(each, source, planned)
                if not (count := count + 1) % _REPORT_EVERY:
                    self._report()
        if not count and not gaps and planned.export is None:
            raise InputError("the file is empty: it holds no text")
        self.refusals += gaps
        self.files += bool(count)

    def _take_zip(self, source: Source, folder: str | None, depth: int) -> None:
        with archives.opened(source) as archive:
            members, inside = archives.members(archive), f"{source.file.path}/"
            self._allowance.take(members, depth)
            for each in self._wanted(members, attachments := set[str](), inside):
                file = each.file._replace(path=inside + each.file.path)
                export = None if each.export is None else inside + each.export
                self._read(Planned(file, each.account, each.folder or folder, export), attachments, depth)

    def _keep(self, record: Record, source: Source, planned: Planned) -> None:
        if not record.whole.strip():
            return
        stated = bool(record.author or record.account or source.account.owner)
        name = record.author or (None if record.account else source.account.owner or planned.folder)
        # macOS writes an accent apart from its letter, which would make two writers of one.
        record.author = name and unicodedata.normalize("NFC", name)
        self._accounts.note(record)
        self._boilerplate.count(record)
        self._database.execute(
            "INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(self._exhibit, source.file.path, (planned.export or source.file.path).rstrip("/"), stated),
                *(record.author, record.date, record.genre, record.place, record.line, record.account, record.alias),
                *(json.dumps(record.exclusions) if record.exclusions else "", record.whole),
            ),
        )

    @property
    def records(self) -> int:
        return self._database.execute("SELECT coalesce(max(rowid), 0) FROM records").fetchone()[0]

    def entries(self, by_date: bool = False) -> Iterator[Entry]:
        """Exhibit by exhibit. Chats and posts come oldest first, and the rest as they stand unless `by_date`."""
        authors = self._accounts.names()
        moment = "date" if by_date else "CASE WHEN genre IN ('chat', 'post') THEN date END"
        # Only the numbers are sorted, and not the texts with them.
        order = self._database.execute(f"SELECT rowid FROM records ORDER BY exhibit, {moment}, rowid")
        for number in order:
            row = self._database.execute("SELECT * FROM records WHERE rowid = ?", number).fetchone()
            exhibit, path, unnamed, stated, author, date, genre, place, line, account, alias, marked, whole = row
            exclusions = [Exclusion(*each) for each in json.loads(marked)] if marked else []
            record = Record(whole, authors.get(account, author), date, exclusions, genre, place, line, account, alias)
            record.exclusions = self._boilerplate.mark(record)
            transcribed = "transcription" in self.answers.get((exhibit, path), ())
            yield Entry(record, record.author or f"Unnamed in {unnamed}", bool(stated), path, exhibit, transcribed)


def _cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, archives.DAMAGE):
        return archives.DAMAGED
    if isinstance(error, OSError):
        return error.strerror or archives.DAMAGED
    if isinstance(error, MemoryError):
        return "there is not enough memory to read it"
    logging.getLogger(__name__).debug("A reader failed", exc_info=error)
    return f"Penmark could not read it ({type(error).__name__}). It may be damaged"
