"""An explanation's habits, laid out for the page: marked in the texts, and each in its concordance."""

from dataclasses import dataclass

from verification.evidence.explanation import Explanation, Habit, Place

_CONTEXT = 45
_MOST_LINES = 12


@dataclass(frozen=True)
class Shown:
    number: int
    habit: Habit
    # For each side: its title, how often the habit stands there, and lines of before, match and after.
    concordance: list[tuple[str, int, list[tuple[str, str, str]]]]

    @property
    def finding(self) -> str:
        return "same" if self.habit.weight > 0 else "different"

    @property
    def factor(self) -> float:
        return 10 ** abs(self.habit.weight)


def habits(explanation: Explanation) -> list[Shown]:
    """Heaviest first."""
    return [
        Shown(
            number,
            habit,
            [
                ("Known", len(habit.in_known), _lines(explanation.known, habit.in_known)),
                ("Questioned", len(habit.in_questioned), _lines(explanation.questioned, habit.in_questioned)),
            ],
        )
        for number, habit in enumerate(sorted(explanation.habits, key=lambda habit: -abs(habit.weight)))
    ]


def _lines(texts: list[str], places: list[Place]) -> list[tuple[str, str, str]]:
    cuts = [(texts[number], start, stop) for number, start, stop in places[:_MOST_LINES]]
    lines = [
        (text[max(0, start - _CONTEXT) : start], text[start:stop], text[stop:][:_CONTEXT]) for text, start, stop in cuts
    ]
    return [
        (before.replace("\n", "↵"), match.replace("\n", "↵"), after.replace("\n", "↵"))
        for before, match, after in lines
    ]


def marked(texts: list[str], places: list[tuple[Shown, list[Place]]]) -> list[list[tuple[str, Shown | None]]]:
    """Each text in pieces, with the habit that each piece shows. Where two overlap, the first to start has it."""
    spans = sorted((place, shown.number, shown) for shown, own in places for place in own)
    pieces: list[list[tuple[str, Shown | None]]] = [[] for _ in texts]
    done = [0] * len(texts)
    for (number, start, stop), _, shown in spans:
        if start >= done[number]:
            pieces[number] += [(texts[number][done[number] : start], None), (texts[number][start:stop], shown)]
            done[number] = stop
    return [[*own, (text[start:], None)] for own, text, start in zip(pieces, texts, done, strict=True)]


def context(explanation: Explanation) -> dict[str, object]:
    shown = habits(explanation)
    return {
        "explanation": explanation,
        "strip": [stretch.model_dump() for stretch in explanation.strip],
        "sides": [
            ("For the same author", "same", [each for each in shown if each.finding == "same"]),
            ("Against", "different", [each for each in shown if each.finding == "different"]),
        ],
        "texts": [
            ("Known", marked(explanation.known, [(each, each.habit.in_known) for each in shown])),
            ("Questioned", marked(explanation.questioned, [(each, each.habit.in_questioned) for each in shown])),
        ],
    }
