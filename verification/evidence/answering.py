"""The one path from a question to its answer, for every kind of model and every interface."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from verification.evidence import explaining, guard, outliers, scale, screening
from verification.evidence.admission import Admission, admit
from verification.evidence.answer import Answer, Lead, Question
from verification.evidence.case import Case
from verification.evidence.checks import Checked, Checker, Declined
from verification.evidence.panel import Panel
from verification.evidence.validation import Validation
from verification.evidence.verifier import Verifier
from verification.methods.model import Floats
from verification.monitor import SILENT, Monitor
from verification.text.passages import from_texts

# Bounds the memory of a batch. The answers do not depend on it.
_BLOCK_CHARACTERS = 4_000_000
_EXPLAINED = 3
_MISFITS = {
    "both": "The population does not fit: these texts stand out from it far more than its own authors' do, "
    "so what is common to their kind of writing could be mistaken for the person.",
    **{
        side: f"The population does not fit the {side} text, which seems to be another kind of writing. "
        "A difference of genre could be mistaken for a difference of author."
        for side in ("known", "questioned")
    },
}


def answer(question: Question, verifier: Verifier | None = None, explain: bool = False) -> Answer:
    return next(answer_all([question], verifier, explain=explain))


def answer_all(
    questions: Sequence[Question],
    verifier: Verifier | None = None,
    monitor: Monitor = SILENT,
    validate: bool = True,
    explain: bool = False,
) -> Iterator[Answer]:
    """The answers, in order. `validate` adds the trials that each is shown among, and `explain` its reasons."""
    done = 0
    for block in _blocks(questions):
        monitor.progress("Comparing", done, len(questions))
        checker = Checker()
        checked = [_check(question, checker) for question in block]
        passed = [(one, texts) for one, texts in zip(block, checked, strict=True) if isinstance(texts, Checked)]
        cases = _admit(passed, verifier)
        _judge(cases, verifier)
        waiting = iter(cases)
        for each in checked:
            yield each if isinstance(each, Answer) else _conclude(next(waiting), verifier, validate, explain)
        done += len(block)


def answer_candidates(
    questions: Sequence[Question], verifier: Verifier | None = None, monitor: Monitor = SILENT
) -> list[Answer]:
    """Several candidates for one text. Only the leaders' answers are explained, since that is most of the work."""
    answers = list(answer_all(questions, verifier, monitor, explain=len(questions) <= _EXPLAINED))
    if len(questions) > _EXPLAINED:
        for leader in Lead.of(answers).order[:_EXPLAINED]:
            answers[leader] = answer(questions[leader], verifier, explain=True)
    return answers


def _blocks(questions: Sequence[Question]) -> Iterator[Sequence[Question]]:
    start, size, seen = 0, 0, set[str]()
    for index, question in enumerate(questions):
        fresh = {question.questioned, *question.candidate.known} - seen
        seen |= fresh
        size += sum(map(len, fresh)) + 2000
        if size >= _BLOCK_CHARACTERS or index == len(questions) - 1:
            yield questions[start : index + 1]
            start, size, seen = index + 1, 0, set()


def _check(question: Question, checker: Checker) -> Checked | Answer:
    try:
        return checker.check(question)
    except Declined as declined:
        return Answer.declined(question.candidate.name, declined.reason, declined.remedy)


def _admit(checked: Sequence[tuple[Question, Checked]], verifier: Verifier | None) -> list[Case]:
    twins = verifier.twins([texts.known for _, texts in checked]) if verifier else {}
    cases = [Case(each, texts, admit(each, texts, verifier, twins.get(texts.known))) for each, texts in checked]
    for case in cases:
        if verifier and not case.admission.panel:
            case.admission.notes.append(f"The {verifier.recipe.kind.key} model played no part in this answer.")
    return cases


def _judge(cases: list[Case], verifier: Verifier | None) -> None:
    groups = defaultdict(list)
    for case in cases:
        groups[case.admission.panel].append(case)
    for panel, own in groups.items():
        _drop_odd_ones(own, panel)
        if not (panel and verifier):
            continue
        for case in own:
            case.layout = panel.lay_out(case.texts.known, case.texts.questioned)
        for case, scores in zip(own, panel.log10_lrs([case.layout.pairs for case in own]), strict=True):
            case.judged = float(scores.mean())
        if verifier.guard:
            _guard(own, verifier.guard)


def _drop_odd_ones(cases: list[Case], panel: Panel | None) -> None:
    scorer = panel.first.log10_lrs if panel else screening.log10_lrs
    found = outliers.odd_ones([case.texts.known for case in cases], scorer)
    for case in cases:
        if odd := found.get(case.texts.known):
            openings = ", ".join(sorted(f"“{' '.join(text.string[:40].split())}…”" for text in odd))
            note = f"Known texts that do not look like the others were left out: {openings}. Check who wrote them."
            known = tuple(text for text in case.texts.known if text not in odd)
            case.texts = replace(case.texts, known=known, notes=[*case.texts.notes, note])


def _guard(cases: list[Case], guarding: guard.Guard) -> None:
    groups = defaultdict(list)
    for case in cases:
        groups[guarding.profile_without(case.admission.inside)].append(case)
    for profile, own in groups.items():
        signs = guarding.signs([(case.layout.groups[0], case.layout.parts) for case in own], profile)
        for case, each in zip(own, signs, strict=True):
            case.admission = _guarded(case.admission, each)


def _guarded(admission: Admission, signs: Floats | None) -> Admission:
    if signs is None:
        reason = "There is too little known text to test whether the population fits."
        return replace(admission, doubt=1.0, reason=reason, remedy="Add known text: a few hundred words at least.")
    doubt, misfit = guard.doubt(signs)
    if doubt > 0.5:
        return replace(admission, doubt=doubt, reason=_MISFITS[misfit], across_genres=misfit != "both")
    return replace(admission, doubt=doubt, notes=[*admission.notes, "The population fits these texts."])


def _checks(case: Case, log10_lr: float) -> list[str]:
    checks, (lower, upper) = [*case.texts.notes, *case.admission.notes], case.limits
    if not case.admission.reason and abs(min(max(case.judged, lower), upper) - log10_lr) > 0.3:
        checks.append("The ratio was held back, to allow for the chance that the population is of another kind.")
    if case.standard and case.layout.sampled:
        checks.append("The texts are very long, so evenly spaced parts of them were measured.")
    if log10_lr and min(log10_lr - lower, upper - log10_lr) < 1e-5:
        checks.append("The ratio stops at the limit of what the validation can support.")
    return checks


def _trials(case: Case) -> Validation:
    if case.standard:
        return case.standard.calibration.validation(case.limits, case.layout.lengths)
    return screening.validation()


def _conclude(case: Case, verifier: Verifier | None, validate: bool, explain: bool) -> Answer:
    admission, texts = case.admission, case.texts
    screened = screening.log10_lr(from_texts(texts.known), texts.questioned)
    log10_lr = case.stated(case.judged, screened)
    name, wording = case.question.candidate.name, scale.word(log10_lr)
    return Answer(
        kind="screening" if admission.reason else "calibrated",
        candidate=name,
        log10_lr=log10_lr,
        finding=wording.finding,
        strength=wording.strength,
        sentence=("Screening only. " if admission.reason else "") + scale.sentence(log10_lr, name),
        propositions=scale.propositions(name),
        limits=case.limits,
        reason=admission.reason,
        remedy=admission.remedy if admission.reason else "",
        checks=_checks(case, log10_lr),
        known_words=sum(len(text.words) for text in texts.known),
        questioned_words=len(texts.questioned.words),
        validation=_trials(case) if validate else None,
        explanation=explaining.explain(case, verifier, screened) if explain else None,
        tie_break=case.judged,
    )
