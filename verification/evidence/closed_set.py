"""The papers' experiment: pairs of new texts by the very authors that the model learned. It is not evidence."""

from collections.abc import Iterable, Sequence
from functools import cache, partial

from verification.errors import InputError
from verification.evaluation import splits
from verification.evidence import assembly, trials
from verification.evidence.calibration import Calibration
from verification.evidence.requirements import check_training
from verification.methods.kind import Recipe
from verification.methods.learner import Learner
from verification.methods.model import Pairs
from verification.monitor import SILENT, Monitor
from verification.text.passages import MOST_KNOWN, Document, by_author
from verification.text.text import Text

# Enough to place a threshold. The rest is better spent on learning.
_HELD, _LARGEST_SHARE = 800, 0.25
_PAIRS_AT_ONCE = 20_000


def log10_lrs(
    documents: Iterable[Document], pairs: Sequence[tuple[Sequence[str], str]], recipe: Recipe, monitor: Monitor = SILENT
) -> list[float]:
    """Every pair of known texts and a questioned text is answered, with no check and no guard."""
    passages = assembly.read(documents, shortest=1)
    check_training(len(by_author(passages)))
    learning, held = splits.hold_out(passages, min(_LARGEST_SHARE, _HELD / len(passages)), recipe.seed)
    if len(by_author(held)) < 2:
        raise InputError("There is too little text to keep any for calibration. Add documents for each author.")
    model = assembly.fit_fold(recipe, learning, monitor).model
    score = partial(model.scores, closed=True) if isinstance(model, Learner) else model.scores

    monitor.progress("Calibrating", 0, 1)
    most_known = min(MOST_KNOWN, max(1, *(len(known) for known, _ in pairs)))
    # Both sides should be new to the model, as the problems' are, where enough is held out for that.
    ample = len({each.work for each in held}) >= 3 * len(by_author(held))
    drawn = trials.draw(held if ample else learning, held, recipe.seed, most_known=most_known)
    calibration = Calibration.fit([(drawn, score(drawn.pairs))], blind=0)

    ratios: list[float] = []
    for start in range(0, len(pairs), _PAIRS_AT_ONCE):
        monitor.progress("Comparing", start, len(pairs))
        text, block = cache(Text), pairs[start : start + _PAIRS_AT_ONCE]
        asked = Pairs.of([(list(map(text, known or [""])), text(questioned)) for known, questioned in block])
        raw = calibration.rule.log10_lr(score(asked), asked.lengths())
        ratios += raw.clip(calibration.lower, calibration.upper).round(6).tolist()
    return ratios
