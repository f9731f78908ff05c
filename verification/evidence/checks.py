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
        self.languages = cache(lambda text: language.Languages.of(text.string))
        self.near_copies = cache(overlap.near_copies)

    def check(self, question: Question) -> Checked:
        questioned = self.text(question.questioned)
        given = [text for text in map(self.text, question.candidate.known) if text.string]
        # Sorted, so that the order of the files changes no answer.
        known = [text for _, text in sorted({text.string: text for text in given}.items())]
        notes = [f"Repeated known texts were counted once ({len(given) - len(known)})."] * (len(known) < len(given))
        _check_length("questioned", [questioned])
        _check_length("known", known)

        spoken = None if question.genre == "code" else self.languages(questioned).main
        if spoken:
            known, questioned = self._in_one_language(known, questioned, spoken, notes)
        questioned = _own_words(known, questioned, notes)
        if copies := self.near_copies(tuple(known)):
            known = [text for number, text in enumerate(known) if number not in copies]
            notes.append(f"Known texts that largely repeat another were left out ({len(copies)}).")
        return Checked(tuple(known), questioned, spoken, notes)

    def _in_one_language(
        self, known: list[Text], questioned: Text, spoken: language.Language, notes: list[str]
    ) -> tuple[list[Text], Text]:
        """Against a population that lacks a language, any two texts in it would match."""

        def only(text: Text) -> Text:
            languages = self.languages(text)
            string = "" if languages.main.differs_from(spoken) else languages.only(spoken)
            return text if len(string) == len(text.string) else self.text(string)

        kept, own = [text for text in map(only, known) if text.string], only(questioned)
        if _too_short(kept):
            theirs = self.languages(max(known, key=len)).main.name
            raise Declined(
                f"The texts are in different languages: the known text is in {theirs}, "
                f"and the questioned text in {spoken.name}.",
                f"Add known texts that the candidate wrote in {spoken.name}.",
            )
        if _too_short([own]):
            raise Declined("The questioned text mixes languages, with too little in any one.", "Give more of it.")
        for side, before, after in (("known", known, kept), ("questioned", [questioned], [own])):
            if gone := sum(len(text.words) for text in before) - sum(len(text.words) for text in after):
                notes.append(f"{gone:,} {side} words in passages of another language than {spoken.name} were left out.")
        return kept, own


def _own_words(known: list[Text], questioned: Text, notes: list[str]) -> Text:
    remedy = "Take the copied text out of the known texts, and compare again."
    own, shared = overlap.without_shared(questioned, known)
    if shared:
        if 2 * shared > len(questioned.words) or _too_short([own]):
            raise Declined(
                f"The questioned text is copied from the known texts: {shared:,} of its "
                f"{len(questioned.words):,} words stand there in the same order. Anyone can copy.",
                remedy,
            )
        notes.append(f"{shared:,} questioned words stand word for word in the known texts, and were left out.")
    if overlap.near_copies([*known, own], protected=len(known)):
        raise Declined("The questioned text is copied from a known text, with small changes. Anyone can copy.", remedy)
    return own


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
