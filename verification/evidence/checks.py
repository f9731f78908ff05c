"""What is checked before any model is asked. Each check changes the texts, or declines the question."""

from dataclasses import dataclass
from functools import cache

from verification.evidence.answer import Question
from verification.evidence.requirements import FEWEST_CHARACTERS, FEWEST_WORDS
from verification.text import language, overlap
from verification.text.text import Text


class Declined(Exception):
    def __init__(self, reason: str, remedy: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.remedy = remedy


@dataclass(frozen=True)
class Checked:
    known: tuple[Text, ...]
    questioned: Text
    # None for code, whose words are in no language.
    language: language.Language | None
    notes: list[str]


class Checker:
    """Keeps what it has read, because the questions of one batch share many texts."""

    def __init__(self) -> None:
        self.text = cache(Text)
        self.language = cache(lambda text: language.detect(text.string))

    def check(self, question: Question) -> Checked:
        questioned = self.text(question.questioned)
        given = [text for text in map(self.text, question.candidate.known) if text.string]
        # Sorted, so that the order of the files changes no answer.
        known = [text for _, text in sorted({text.string: text for text in given}.items())]
        notes = [f"Repeated known texts were counted once ({len(given) - len(known)})."] * (len(known) < len(given))
        _check_length("questioned", [questioned])
        _check_length("known", known)

        spoken = None if question.genre == "code" else self.language(questioned)
        if spoken and (foreign := [text for text in known if self.language(text).differs_from(spoken)]):
            known = [text for text in known if text not in foreign]
            if _too_short(known):
                raise Declined(
                    f"The texts are in different languages: the known text is in {self.language(foreign[0]).name}, "
                    f"and the questioned text in {spoken.name}.",
                    f"Add known texts that the candidate wrote in {spoken.name}.",
                )
            notes.append(f"Known texts in another language were left out ({len(foreign)}).")

        own, shared = overlap.without_shared(questioned, known)
        if shared:
            if 2 * shared > len(questioned.words) or _too_short([own]):
                raise Declined(
                    f"The questioned text is copied from the known texts: {shared:,} of its "
                    f"{len(questioned.words):,} words stand there in the same order. Anyone can copy.",
                    "Take the copied text out of the known texts, and compare again.",
                )
            notes.append(f"{shared:,} questioned words stand word for word in the known texts, and were left out.")
        return Checked(tuple(known), own, spoken, notes)


def _too_short(texts: list[Text]) -> bool:
    characters, words = sum(len(text.string) for text in texts), sum(len(text.words) for text in texts)
    return characters < FEWEST_CHARACTERS or words < FEWEST_WORDS


def _check_length(side: str, texts: list[Text]) -> None:
    if not _too_short(texts):
        return
    characters, words = sum(len(text.string) for text in texts), sum(len(text.words) for text in texts)
    amount = f"too short (characters: {characters}, words: {words})" if characters else "empty"
    raise Declined(
        f"The {side} text is {amount}.",
        f"Give at least {FEWEST_CHARACTERS} characters and {FEWEST_WORDS} words of {side} text. "
        "A few hundred words say much more.",
    )
