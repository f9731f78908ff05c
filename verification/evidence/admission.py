"""Which part of a verifier may judge a case, going by what is declared or plain."""

from dataclasses import dataclass, field

from verification.evidence.answer import Question
from verification.evidence.checks import Checked
from verification.evidence.panel import Panel
from verification.evidence.requirements import FEWEST_AUTHORS
from verification.evidence.verifier import Verifier
from verification.text import language

BETTER_POPULATION = (
    f"Use a population of {FEWEST_AUTHORS} or more other people who wrote the same kind of text in the same language."
)
_HOLD_OUT = "Train the model again with authors held out, or use the default model with a population."


@dataclass(frozen=True)
class Admission:
    """With a `reason`, the answer is no more than a screening. `doubt` is the least weight that screening gets."""

    panel: Panel | None = None
    reason: str = ""
    remedy: str = BETTER_POPULATION
    doubt: float = 0.0
    across_genres: bool = False
    # The model's own authors who are, or may be, in the case.
    inside: frozenset[str] = frozenset()
    notes: list[str] = field(default_factory=list)


def admit(question: Question, texts: Checked, verifier: Verifier | None, twin: str | None) -> Admission:
    """`twin` is one of the model's authors whose style is all but the candidate's."""
    genres = question.candidate.genres | ({question.genre} if question.genre else set())
    if len(genres) > 1 and not (verifier and verifier.labelled):
        return Admission(
            reason=f"The texts are of different genres ({', '.join(sorted(genres))}), and people write each "
            "differently. Nothing has been validated across them.",
            remedy="Add known texts of the questioned text's genre, and a population of that genre.",
            across_genres=True,
        )
    if verifier is None:
        return Admission(reason="There is no population to show what is ordinary in this kind of writing.")
    source = "model's training text" if verifier.recipe.kind.trained else "population"
    if verifier.genre and genres - {verifier.genre}:
        return Admission(
            reason=f"The genre of the {source} is “{verifier.genre}”, and the case's is “{min(genres)}”.",
            remedy=f"If the case's genre was given wrongly, correct it and compare again. {BETTER_POPULATION}",
        )
    if texts.language and not texts.language.admits(verifier.language):
        theirs = language.name(verifier.language)
        return Admission(reason=f"The {source} is in {theirs}, and the case in {texts.language.name}.")

    candidate = verifier.authors_of(texts.known, question.candidate.aliases)
    writer = verifier.authors_of([texts.questioned])
    if verifier.seen:
        return _trained(verifier, candidate, writer)
    return _cross_fitted(verifier, candidate, writer, twin)


def _cross_fitted(verifier: Verifier, candidate: frozenset[str], writer: frozenset[str], twin: str | None) -> Admission:
    assert verifier.unseen
    inside = candidate | writer
    panel = Panel(tuple(verifier.folds), verifier.unseen).without(inside)
    if (others := len(verifier.authors) - len(inside)) < FEWEST_AUTHORS:
        return Admission(reason=f"Without the case's own authors, the population has only {others}.")
    if not panel.folds:
        return Admission(
            reason="The case's texts stand in the population, under several of its authors.",
            remedy="Build the population without the case's authors and texts.",
        )
    notes = [
        f"The {what} is in the population, so only the part of the model that never saw that author was used."
        for what, found in (("candidate", candidate), ("questioned text", writer))
        if found
    ]
    if twin and twin not in inside and (narrower := panel.without(inside | {twin})).folds:
        panel, inside = narrower, inside | {twin}
        notes.append(
            "One of the population's authors writes so like the candidate that they may be one person, "
            "so only the part of the model that never saw that author was used."
        )
    return Admission(panel, inside=inside, notes=notes)


def _trained(verifier: Verifier, candidate: frozenset[str], writer: frozenset[str]) -> Admission:
    folds = tuple(verifier.folds)
    if writer & folds[0].seen:
        return Admission(
            reason="The model was trained on the questioned text, so its scores would say nothing new.",
            remedy="Use a model that never saw the questioned text.",
        )
    familiar = bool(candidate & folds[0].seen)
    standard = verifier.seen if familiar else verifier.unseen or verifier.seen
    assert standard
    notes = [f"The model {'was trained on' if familiar else 'never saw'} this candidate."]
    if standard.strangers:
        return Admission(Panel(folds, standard), inside=candidate | writer, notes=notes)
    if not familiar:
        notes.append("It was validated only on the authors that it saw, so its score shares the weight with screening.")
    reason = "No authors were held out when this model was trained, so its errors on strangers are unknown."
    return Admission(Panel(folds, standard), reason, _HOLD_OUT, 0.0 if familiar else 0.5, notes=notes)
