"""From messages to texts that are long enough to measure."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field

from verification.intake.reading import Entry
from verification.intake.records import Draft, without
from verification.text.tokens import count_words

# In words. Several known texts show how a writer varies, while one long questioned text gives one strong answer.
KNOWN_WORDS, QUESTIONED_WORDS = 500, 5000
# A mail or a row of this length is a text by itself.
_ALONE = 200
# A run of one-line replies may carry whole threads as quotations.
_MOST_CHARACTERS = 300_000


@dataclass
class Group:
    """One writer's messages from one exhibit."""

    entries: list[Entry] = field(default_factory=list)
    words: int = 0
    characters: int = 0

    def add(self, entry: Entry, words: int) -> None:
        self.entries.append(entry)
        self.words, self.characters = self.words + words, self.characters + len(entry.record.whole)

    def draft(self) -> tuple[Draft, list[int]]:
        """The messages line after line, and where each begins."""
        draft, starts = Draft(), list[int]()
        for entry in self.entries:
            draft.add("\n" * bool(starts))
            starts.append(draft.length)
            draft.extend(entry.record)
        return draft, starts

    @property
    def text(self) -> str:
        draft, _ = self.draft()
        return without(draft.whole, draft.exclusions)


class Repeats:
    """Finds a message that an earlier file had too, as two mailboxes or two exports of one chat do."""

    def __init__(self) -> None:
        self._seen: dict[int, tuple[int, str]] = {}

    def earlier(self, entry: Entry, scope: Hashable = None) -> str | None:
        """The path of that file. Within one chat, two equal messages in one minute were both typed."""
        record, here = entry.record, (entry.exhibit, entry.path)
        key = hash((scope, record.author, record.date, record.whole))
        repeated = key in self._seen and (self._seen[key] != here or record.genre == "e-mail")
        first = self._seen.setdefault(key, here)
        return first[1] if repeated else None


def gather[K: Hashable](entries: Iterable[tuple[K, Entry]], target: Callable[[K], int]) -> Iterator[tuple[K, Group]]:
    """Entries come exhibit by exhibit, each with its writer. `target` is the words that a writer's texts aim for."""
    # For each writer and genre: a full group, held back so that a short remainder can join it, and the next.
    pending: dict[tuple[K, str | None], tuple[Group | None, Group]] = {}
    exhibit = None
    for key, entry in entries:
        if entry.exhibit != exhibit:
            yield from _remainders(pending, target)
            pending, exhibit = {}, entry.exhibit
        record = entry.record
        words = count_words(record.text)
        if not record.place or record.genre == "code" or (words >= _ALONE and record.genre != "chat"):
            yield key, Group([entry], words)
            continue
        full, filling = pending.setdefault((key, record.genre), (None, Group()))
        filling.add(entry, words)
        if filling.words >= target(key) or filling.characters > _MOST_CHARACTERS:
            if full:
                yield key, full
            pending[key, record.genre] = filling, Group()
    yield from _remainders(pending, target)


def _remainders[K: Hashable](
    pending: dict[tuple[K, str | None], tuple[Group | None, Group]], target: Callable[[K], int]
) -> Iterator[tuple[K, Group]]:
    for (key, _), (full, rest) in pending.items():
        if full and 2 * rest.words < target(key):
            yield key, Group(full.entries + rest.entries, full.words + rest.words)
        else:
            yield from ((key, group) for group in (full, rest) if group and group.entries)
