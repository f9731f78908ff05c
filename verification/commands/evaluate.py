import json
from argparse import Namespace

import numpy as np
from scipy.special import logit

from verification.commands import problems
from verification.errors import InputError
from verification.evaluation import metrics

# A score of 0 or 1 claims certainty, whose cost would be infinite.
_MOST_CERTAIN = 1e-9


def run(options: Namespace) -> None:
    truths = problems.scored(options.truth, problems.Truth)
    answers = {str(each.id): _log10_lr(each) for each in problems.scored(options.answers, problems.Answered)}
    if strays := answers.keys() - {str(truth.id) for truth in truths}:
        raise InputError(f"{options.answers}: problem {min(strays)} is not in {options.truth}")
    same = np.array([truth.same for truth in truths])
    if same.all() or not same.any():
        raise InputError(f"{options.truth}: it takes both same-author and different-author problems")
    # As at PAN, a problem with no line counts as not answered.
    log10_lrs = np.array([answers.get(str(truth.id), 0.0) for truth in truths])
    by_author = all(truth.authors for truth in truths)
    names = [truth.authors if by_author else [str(truth.id)] * 2 for truth in truths]
    figures = metrics.with_intervals(log10_lrs, same, np.unique(np.array(names), return_inverse=True)[1])
    counts = {"problems": len(truths), "missing": len(truths) - len(answers)}
    rounded = {
        name: dict(zip(("value", "low", "high"), np.round(each, 4), strict=True)) for name, each in figures.items()
    }
    print(json.dumps(counts | {"resampled": "authors" if by_author else "problems"} | rounded, indent=2))


def _log10_lr(answer: problems.Answered) -> float:
    if answer.log10_lr is not None:
        return answer.log10_lr
    return float(logit(np.clip(answer.value, _MOST_CERTAIN, 1 - _MOST_CERTAIN)) / np.log(10))
