"""From a judged case to its explanation."""

import numpy as np

from verification.evaluation.metrics import Tally
from verification.evidence import scale, screening, weighing
from verification.evidence.case import Case
from verification.evidence.explanation import Explanation, Forecast, Opinion, Stretch
from verification.evidence.verifier import Verifier
from verification.text.passages import LONGEST, Passage, divide, from_texts, split, spread

_MOST_PARTS = 4
_MOST_SCREENED = 12
# In tokens. Shorter passages say too little, and more of them do not fit a page.
_STRETCH, _FEWEST_STRETCHES, _MOST_STRETCHES = 250, 3, 40


def explain(case: Case, verifier: Verifier | None, screened: float) -> Explanation:
    panel = case.admission.panel if case.standard else None
    if panel:
        known, parts, scorer = case.layout.groups[0], case.layout.parts, panel.log10_lrs
    else:
        known = spread(from_texts(case.texts.known), _MOST_SCREENED)
        parts, scorer = split(case.texts.questioned, LONGEST), screening.log10_lrs
    parts = spread(parts, _MOST_PARTS)
    calibrated = verifier if panel and not case.admission.reason else None
    opinions, strip = _opinions(case, calibrated, screened) if calibrated else [], _strip(case, known)

    warnings = []
    if against := [opinion.title for opinion in opinions if opinion.disagrees]:
        warnings.append(f"Not every method agrees. Pointing the other way: {', '.join(against)}.")
    if strip and min(each.log10_lr for each in strip) <= -0.9 and max(each.log10_lr for each in strip) >= 0.9:
        warnings.append("Some passages point to the candidate and others away. There may be a second hand.")
    return Explanation(
        known=[each.text.string for each in known],
        questioned=[each.string for each in parts],
        habits=weighing.weigh(known, parts, scorer, verifier.census if verifier and panel else None),
        opinions=opinions,
        forecast=_forecast(case) if calibrated else [],
        strip=strip,
        warnings=warnings,
    )


def _opinions(case: Case, verifier: Verifier, screened: float) -> list[Opinion]:
    found, own = [], scale.word(case.stated(case.judged, screened)).finding
    for title, (_, everyone) in verifier.opinions.items():
        panel = everyone.without(case.admission.inside).first
        if not panel.folds:
            continue
        log10_lr = case.stated(float(panel.log10_lrs([case.layout.pairs])[0].mean()), screened, panel.standard)
        wording = scale.word(log10_lr)
        found.append(
            Opinion(
                title=title,
                log10_lr=log10_lr,
                finding=wording.finding,
                strength=wording.strength,
                eer=panel.standard.calibration.validation(panel.standard.limits, case.layout.lengths).eer,
                disagrees={own, wording.finding} == {"same", "different"},
            )
        )
    return found


def _forecast(case: Case) -> list[Forecast]:
    """Ends where the trials do: nothing is claimed for more known text than the population's authors have."""
    assert case.standard
    calibration, found = case.standard.calibration, []
    tokens, words = sum(map(len, case.texts.known)), sum(len(text.words) for text in case.texts.known)
    for times in (1, 2, 4):
        if times * tokens > calibration.longest[0]:
            break
        sides = calibration.near(np.array([times * tokens, case.layout.lengths[1]]))
        same, different = (float(np.clip(np.median(side), *case.limits)) for side in sides)
        eer = Tally.of(*sides).eer
        found.append(Forecast(times=times, known_words=times * words, same=same, different=different, eer=eer))
    return found


def _strip(case: Case, known: list[Passage]) -> list[Stretch]:
    questioned = case.texts.questioned
    if len(questioned) < _FEWEST_STRETCHES * _STRETCH:
        return []
    stretches = divide(questioned, min(len(questioned) // _STRETCH, _MOST_STRETCHES))
    longest = case.standard.calibration.longest[1] if case.standard else LONGEST
    batches = [[(known, part) for part in spread(split(stretch, longest), 2)] for stretch in stretches]
    screened = screening.log10_lrs(batches)
    judged = case.admission.panel.log10_lrs(batches) if case.admission.panel and case.standard else screened
    ends = np.cumsum([0, *(len(stretch.words) for stretch in stretches)]).tolist()
    return [
        Stretch(
            first_word=ends[number] + 1,
            last_word=ends[number + 1],
            opening=" ".join(stretch.string[:60].split()),
            log10_lr=case.stated(float(judged[number].mean()), float(screened[number].mean())),
        )
        for number, stretch in enumerate(stretches)
    ]
