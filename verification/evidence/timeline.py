"""Is it still the same writer? An account's dated messages, followed through time."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import pairwise

import numpy as np

from verification.errors import InputError
from verification.evidence import takeover
from verification.evidence.admission import BETTER_POPULATION
from verification.evidence.answer import Candidate, Question
from verification.evidence.answering import answer, answer_all
from verification.evidence.leads import Point, Timeline
from verification.evidence.panel import Panel
from verification.evidence.takeover import Stream, Usual
from verification.evidence.verifier import Verifier
from verification.monitor import SILENT, Monitor
from verification.text.passages import LONGEST, Document, divide, spread
from verification.text.text import Text

# A date in ISO 8601, and a text.
Dated = tuple[str, str]

_FEWEST_STREAMS, _MOST_STREAMS = 12, 250
# In words. The population's streams are as long as the account's, to this step and up to this length.
_STEP, _LONGEST_STREAM = 250, 6000
_POINT_WORDS, _MOST_POINTS = 400, 100


def instant(date: str | None) -> datetime | None:
    """To sort by. A time with no zone is taken as UTC."""
    try:
        read = datetime.fromisoformat(date or "")
    except ValueError:
        return None
    return read if read.tzinfo else read.replace(tzinfo=UTC)


class Watch:
    """Follows accounts against one population. Give each of its authors' documents in the order of their dates."""

    def __init__(self, verifier: Verifier | None = None, population: Iterable[Document] = ()) -> None:
        if verifier and verifier.recipe.kind.trained:
            raise InputError("A timeline needs a model that is fitted to a population, and not a trained one.")
        self.verifier, self.writers = verifier, defaultdict[str, list[str]](list)
        for document in population:
            self.writers[document.author].append(document.text)
        self._lowest: dict[tuple[str, int], list[list[float]]] = {}

    def follow(
        self,
        messages: Iterable[Dated],
        genre: str | None = None,
        aliases: frozenset[str] = frozenset(),
        monitor: Monitor = SILENT,
    ) -> Timeline:
        """`aliases` are what the account's owner may be called in the population."""
        dates, texts = _in_order(messages)
        stream = Stream.of(texts) if texts else None
        if not (stream and stream.points):
            raise InputError(
                f"A timeline needs {takeover.FEWEST_BEFORE} words of dated messages, and {takeover.FEWEST_AFTER} in "
                f"later ones. There are {sum(len(each.words) for each in texts):,} words in {len(texts):,} messages."
            )
        owner = Candidate((), "the earlier writer", frozenset([genre] if genre else []), aliases)

        def ask(known: Sequence[Text], questioned: Sequence[Text]) -> Question:
            candidate = replace(owner, known=tuple(each.string for each in known))
            return Question(candidate, "\n".join(each.string for each in questioned), genre)

        found = Timeline(messages=len(texts), words=sum(len(each.words) for each in texts))
        inside = self.verifier.authors_of(stream.stretches, aliases) if self.verifier else frozenset()
        panel, point = self._panel(inside), stream.points[0]
        usual = self._usual(stream, inside, monitor) if panel else None
        if panel:
            monitor.progress("Looking for a change", 0, 1)
            steadiness = stream.steadiness(panel)
            point = stream.points[steadiness.argmin()]
        # The guard is asked about the writing before the change alone, since that after it may well be of another kind.
        before = stream.before(point)
        parts = before if len(before) > 1 else divide(before[0], 2)
        fit = answer(ask(parts[::2], parts[1::2]), self.verifier)
        across = answer(ask(before, stream.after(point, _POINT_WORDS)), self.verifier)
        if failed := next((each for each in (fit, across) if each.kind == "declined"), None):
            found.reason, found.remedy = failed.reason, "Read the messages there yourself."
        elif not panel or fit.kind != "calibrated":
            found.reason, found.remedy = fit.reason or "The account's texts stand in the population.", fit.remedy
        elif usual:
            found.false_alarms = usual.false_alarms(float(steadiness.min()), stream.words[-1])
            found.streams, found.stream_words, found.authors = len(usual.lowest), round(usual.words), usual.authors
            found.extrapolated = bool(steadiness.min() < usual.lowest.min())
        else:
            found.reason = "Too few of the population's authors wrote enough to measure false alarms."
            found.remedy = f"{BETTER_POPULATION} {_FEWEST_STREAMS} of them need 1,500 words each."

        spans = _spans(stream, point)
        # Past a change the earlier writer stays the measure, or a newcomer would soon match themselves.
        questions = [ask(stream.before(min(a, point) if found.alarm else a), stream.stretches[a:b]) for a, b in spans]
        edges = [*stream.starts, len(texts)]
        for (first, end), each in zip(spans, answer_all(questions, self.verifier, monitor, False), strict=True):
            found.points.append(
                Point(
                    message=edges[first] + 1,
                    first_date=dates[edges[first]],
                    last_date=dates[edges[end] - 1],
                    words=int(stream.words[end] - stream.words[first]),
                    opening=" ".join(stream.stretches[first].string[:100].split()),
                    kind=each.kind,
                    log10_lr=each.log10_lr,
                    reason=each.reason,
                )
            )
        lowest = min(found.points, key=lambda each: each.log10_lr)
        found.change = found.points[[first for first, _ in spans].index(point)] if panel else lowest
        return found

    def _panel(self, without: frozenset[str]) -> Panel | None:
        """One fold, since no more is blind to each of the population's own authors."""
        if not (self.verifier and self.verifier.unseen):
            return None
        panel = Panel(tuple(self.verifier.folds), self.verifier.unseen).without(without).first
        return panel if panel.folds else None

    def _usual(self, stream: Stream, inside: frozenset[str], monitor: Monitor) -> Usual | None:
        words = min(round(stream.words[-1] / _STEP) * _STEP, _LONGEST_STREAM)
        authors = spread(sorted(set(self.writers) - inside), _MOST_STREAMS)
        for number, author in enumerate(authors):
            monitor.progress("Measuring false alarms", number, len(authors))
            if (author, words) not in self._lowest:
                self._lowest[author, words] = self._streams(author, words)
        measured = [self._lowest[author, words] for author in authors if self._lowest[author, words]]
        if sum(map(len, measured)) < _FEWEST_STREAMS:
            return None
        rows = np.vstack(measured)
        return Usual(rows[:, 0], float(rows[:, 1].mean()), len(measured))

    def _streams(self, author: str, words: int) -> list[list[float]]:
        """The lowest steadiness and the length of each of some streams of theirs, which share no message."""
        most, streams, size = math.ceil(_MOST_STREAMS / len(self.writers)), [list[Text]()], 0
        for message in filter(None, map(Text, self.writers[author])):
            if size >= words:
                if len(streams) == most:
                    break
                streams, size = [*streams, []], 0
            # The last is cut, or these streams would have more chances of an alarm than the account's.
            ends = np.flatnonzero(message.tokens.is_word[:LONGEST])[: words - size] + 1
            size += len(ends)
            streams[-1].append(message if size < words else message.cut(0, int(ends[-1])))
        if size < words and len(streams) > 1:
            streams.pop()
        panel = self._panel(frozenset([author]))
        usable = [each for each in map(Stream.of, filter(None, streams)) if each.points]
        return [[float(each.steadiness(panel).min()), each.words[-1]] for each in usable] if panel else []


def _in_order(messages: Iterable[Dated]) -> tuple[list[str], list[Text]]:
    dated = []
    for date, string in messages:
        if not (moment := instant(date)):
            raise InputError(f"“{date}” is not a date in ISO 8601.")
        if text := Text(string):
            dated.append((moment, date, text))
    dated.sort(key=lambda each: each[0])
    return [date for _, date, _ in dated], [text for _, _, text in dated]


def _spans(stream: Stream, point: int) -> list[tuple[int, int]]:
    """Runs of stretches to answer one by one. One of them begins at the `point`."""
    least, edges = max(_POINT_WORDS, stream.words[-1] / _MOST_POINTS), [stream.points[0]]
    for end in (point, len(stream.stretches)):
        for at in range(edges[-1] + 1, end):
            if (
                stream.words[at] - stream.words[edges[-1]] >= least
                and stream.words[end] - stream.words[at] >= least / 2
            ):
                edges.append(at)
        edges += [end] * (end > edges[-1])
    return list(pairwise(edges))
