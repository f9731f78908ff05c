"""The texts of a comparison or a population, from files, folders and zips."""

from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

from verification.commands import evidence
from verification.errors import InputError
from verification.intake import grouping
from verification.intake.reading import Entry, Reading
from verification.intake.source import Choices, on_disk
from verification.text.passages import Document
from verification.text.tokens import count_words

_NO_AUTHOR = "it is in no author's folder. Put each author's files in a folder with that author's name"


def read(paths: Sequence[Path], choices: Choices) -> list[Entry]:
    """Stops at a bad file, since an answer from only some of the files would not be the one asked for."""
    with Reading() as reading:
        for path in paths:
            reading.add(on_disk(path), choices)
            if refused := next((each for each in reading.refusals if not each.partial), None):
                raise InputError(f"{path.parent}/{evidence.cause(refused)}".removeprefix("./"))
        evidence.warn(reading.refusals)
        repeats = grouping.Repeats()
        entries = [each for each in reading.entries(by_date=True) if not (each.record.place and repeats.earlier(each))]
    # Without what is excluded, which may be most of a mailbox.
    for entry in entries:
        entry.record.whole, entry.record.exclusions = entry.record.text, ()
    if not (entries := [each for each in entries if each.record.whole.strip()]):
        raise InputError(f"{paths[0]}: there is no text here that a sender typed")
    return entries


def of_one_writer(entries: list[Entry], senders: Sequence[str], side: str) -> list[Entry]:
    """A chat or a mailbox has several people's words, and only the user can say whose are meant."""
    shared = {each.path for each in entries if each.stated}
    mixed = [each for each in entries if each.path in shared]
    words = Counter[str]()
    for each in mixed:
        words[each.sender] += count_words(each.record.whole)
    listing = ", ".join(f"“{name}” ({count:,} words)" for name, count in words.most_common(12))
    if not senders and len(words) > 1:
        raise InputError(f"the {side} files have {len(words)} senders. Choose with --{side}-sender: {listing}")
    wanted, everyone = {name.casefold() for name in senders}, {each.sender.casefold() for each in entries}
    if missing := [name for name in senders if name.casefold() not in everyone]:
        raise InputError(f"the {side} files have no sender “{missing[0]}”. They have {listing or 'no senders'}")
    # A letter beside a chat is the chosen sender's too, unless the choice is among folders.
    by_folder = not wanted <= {name.casefold() for name in words}
    return [
        each
        for each in entries
        if each.sender.casefold() in wanted or not wanted or not (by_folder or each.path in shared)
    ]


def genre_of(entries: Sequence[Entry]) -> str | None:
    """The one that every file's format implies."""
    genres = {each.record.genre for each in entries}
    return genres.pop() if len(genres) == 1 else None


def known(entries: Sequence[Entry]) -> tuple[str, ...]:
    return tuple(group.text for _, group in grouping.gather(((0, each) for each in entries), _known_words))


def questioned(entries: Sequence[Entry], path: Path) -> str:
    """All of one sender's messages are one text."""
    if len(entries) > 1 and not all(each.record.place for each in entries):
        raise InputError(f"{path}: give one questioned file. This holds {len(entries)} texts")
    return grouping.Group(list(entries)).text


def documents(entries: Sequence[Entry], path: Path, without: Collection[str] = ()) -> list[Document]:
    """By each file's senders, or else by its folder. `without` are the senders that the case is about."""
    if stray := next((each for each in entries if each.record.author is None and not each.record.place), None):
        raise InputError(f"{path.parent / stray.path}: {_NO_AUTHOR}")
    by_sender = ((each.sender, each) for each in entries if each.sender.casefold() not in without)
    return [Document(group.text, sender) for sender, group in grouping.gather(by_sender, _known_words)]


def _known_words(_: object) -> int:
    return grouping.KNOWN_WORDS
