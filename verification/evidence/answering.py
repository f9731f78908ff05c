"""The one path from a question to its answer, for every kind of model and every interface."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from verification.evidence import guard, scale, screening
from verification.evidence.admission import Admission, admit
from verification.evidence.answer import Answer, Question
from verification.evidence.checks import Checked, Checker, Declined
from verification.evidence.panel import Judgement
from verification.evidence.verifier import Verifier
from verification.monitor import SILENT, Monitor
from verification.text.passages import from_texts

# Bounds the memory of a batch. The answers do not depend on it.
_BLOCK_CHARACTERS = 4_000_000
_SCREENING_RANGE = -scale.SCREENING_LIMIT, scale.SCREENING_LIMIT


@dataclass
class _Case:
    question: Question
    texts: Checked
    admission: Admission
    judgement: Judgement | None = None


def answer(question: Question, verifier: Verifier | None = None) -> Answer:
    return next(answer_all([question], verifier))


def answer_all(
    questions: Sequence[Question], verifier: Verifier | None = None, monitor: Monitor = SILENT, validate: bool = True
) -> Iterator[Answer]:
    """The answers, in order. `validate` adds the trials that each is shown among."""
    done = 0
    for block in _blocks(questions):
        monitor.progress("Comparing", done, len(questions))
        checker = Checker()
        cases = [_admit(question, checker, verifier) for question in block]
        if verifier:
            _judge([case for case in cases if isinstance(case, _Case)], verifier)
        yield from (_conclude(case, validate) if isinstance(case, _Case) else case for case in cases)
        done += len(block)


def _blocks(questions: Sequence[Question]) -> Iterator[Sequence[Question]]:
    start, size, seen = 0, 0, set[str]()
    for index, question in enumerate(questions):
        fresh = {question.questioned, *question.candidate.known} - seen
        seen |= fresh
        size += sum(map(len, fresh)) + 2000
        if size >= _BLOCK_CHARACTERS or index == len(questions) - 1:
            yield questions[start : index + 1]
            start, size, seen = index + 1, 0, set()


def _admit(question: Question, checker: Checker, verifier: Verifier | None) -> _Case | Answer:
    try:
        texts = checker.check(question)
    except Declined as declined:
        return Answer.declined(question.candidate.name, declined.reason, declined.remedy)
    admission = admit(question, texts, verifier)
    if verifier and not admission.panel:
        admission.notes.append(f"The {verifier.recipe.kind.key} model played no part in this answer.")
    return _Case(question, texts, admission)


def _judge(cases: list[_Case], verifier: Verifier) -> None:
    panels = defaultdict(list)
    for case in cases:
        if case.admission.panel:
            panels[case.admission.panel].append(case)
    for panel, own in panels.items():
        judgements = panel.judge([(case.texts.known, case.texts.questioned) for case in own], verifier.novelty)
        for case, judgement in zip(own, judgements, strict=True):
            case.judgement = judgement
            if panel.standard.strangers:
                case.admission = _guarded(case.admission, judgement)


def _guarded(admission: Admission, judgement: Judgement) -> Admission:
    if judgement.signs is None:
        reason = "There is too little known text to test whether the population fits."
        return replace(admission, doubt=1.0, reason=reason, remedy="Add known text: a few hundred words at least.")
    doubt = guard.doubt(judgement.signs)
    if doubt > 0.5:
        reason = (
            "The population does not fit: these texts stand out from it far more than its own authors' do, "
            "so what is common to their kind of writing could be mistaken for the person."
        )
        return replace(admission, doubt=doubt, reason=reason)
    return replace(admission, doubt=doubt, notes=[*admission.notes, "The population fits these texts."])


def _conclude(case: _Case, validate: bool) -> Answer:
    admission, judgement, texts = case.admission, case.judgement, case.texts
    checks = [*texts.notes, *admission.notes]
    log10_lr, limits = screening.log10_lr(from_texts(texts.known), texts.questioned), _SCREENING_RANGE
    trials = screening.validation() if validate else None
    if admission.panel and judgement:
        standard = admission.panel.standard
        limits = limits if admission.reason else standard.limits
        calibrated = float(np.clip(judgement.log10_lr, *standard.limits))
        log10_lr = float(np.clip(guard.blend(calibrated, log10_lr, admission.doubt), *limits))
        if not admission.reason and calibrated - log10_lr > 0.3:
            checks.append("The ratio was held back, to allow for the chance that the population is of another kind.")
        if judgement.sampled:
            checks.append("The texts are very long, so evenly spaced parts of them were measured.")
        if validate and admission.doubt <= 0.5:
            trials = standard.calibration.validation(limits, judgement.lengths)
    if log10_lr and log10_lr in limits:
        checks.append("The ratio stops at the limit of what the validation can support.")

    name, log10_lr = case.question.candidate.name, round(log10_lr, 6)
    wording = scale.word(log10_lr)
    return Answer(
        kind="screening" if admission.reason else "calibrated",
        candidate=name,
        log10_lr=log10_lr,
        finding=wording.finding,
        strength=wording.strength,
        sentence=("Screening only. " if admission.reason else "") + scale.sentence(log10_lr, name),
        propositions=scale.propositions(name),
        limits=limits,
        reason=admission.reason,
        remedy=admission.remedy if admission.reason else "",
        checks=checks,
        known_words=sum(len(text.words) for text in texts.known),
        questioned_words=len(texts.questioned.words),
        validation=trials,
        tie_break=judgement.log10_lr if judgement else 0.0,
    )
