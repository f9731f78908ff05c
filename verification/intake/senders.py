"""Who wrote how much, over which dates."""

from dataclasses import dataclass, field

from verification.intake.reading import Entry
from verification.intake.records import pieces
from verification.text.tokens import count_words

_SAMPLE = 240


@dataclass
class Sender:
    name: str
    # Whether a file names them, or else a folder does.
    stated: bool = False
    named: bool = False
    # Whether any of their texts is a message, and not a whole file.
    messaging: bool = False
    alias: str = ""
    texts: int = 0
    words: int = 0
    files: int = 0
    first: str | None = None
    last: str | None = None
    # Words, by the genre that their format implies ("" for none), and by the reason that they are excluded for.
    genres: dict[str, int] = field(default_factory=dict)
    excluded: dict[str, int] = field(default_factory=dict)
    sample: str = ""
    exhibit: int = -1

    def count(self, entry: Entry) -> None:
        record, text = entry.record, entry.record.text
        for piece, reason in pieces(record.whole, record.exclusions) if record.exclusions else ():
            if reason:
                self.excluded[reason] = self.excluded.get(reason, 0) + count_words(piece)
        self.stated, self.named = self.stated or entry.stated, self.named or record.author is not None
        self.messaging, self.alias = self.messaging or bool(record.place), self.alias or record.alias
        if not text.strip():
            return
        words, genre = count_words(text), record.genre or ""
        self.texts, self.words = self.texts + 1, self.words + words
        self.genres[genre] = self.genres.get(genre, 0) + words
        self.files, self.exhibit = self.files + (entry.exhibit != self.exhibit), entry.exhibit
        if day := record.date and record.date[:10]:
            self.first, self.last = min(self.first or day, day), max(self.last or day, day)
        if len(self.sample) < _SAMPLE:
            self.sample = " / ".join(filter(None, [self.sample, " ".join(text[: 2 * _SAMPLE].split())]))[:_SAMPLE]
