"""A question on its way to an answer."""

from dataclasses import dataclass, field

import numpy as np

from verification.evidence import guard, scale
from verification.evidence.admission import Admission
from verification.evidence.answer import Question
from verification.evidence.checks import Checked
from verification.evidence.panel import Layout, Standard

SCREENING_RANGE = -scale.SCREENING_LIMIT, scale.SCREENING_LIMIT
# One person differs from themselves across genres, so a difference there stays short of a finding.
_ACROSS_GENRES = 0.3


@dataclass
class Case:
    question: Question
    texts: Checked
    admission: Admission
    # The rest is set once a panel has judged it. The log10 LR is unbounded and unguarded.
    layout: Layout = field(init=False)
    judged: float = 0.0

    @property
    def standard(self) -> Standard | None:
        """That of the model, unless the guard rejects it. Under a wrong population it would lean against everyone."""
        panel = self.admission.panel
        return panel.standard if panel and self.admission.doubt <= 0.5 else None

    @property
    def limits(self) -> tuple[float, float]:
        if self.admission.across_genres:
            return -_ACROSS_GENRES * scale.SCREENING_LIMIT, scale.SCREENING_LIMIT
        return self.standard.limits if self.standard else SCREENING_RANGE

    def stated(self, judged: float, screened: float, standard: Standard | None = None) -> float:
        """The only way from a raw log10 LR to one that a user sees: held back by the guard's doubt, then bounded."""
        log10_lr = float(np.clip(screened, *SCREENING_RANGE))
        if self.standard:
            log10_lr = guard.blend(judged, log10_lr, self.admission.doubt)
        if self.admission.across_genres and log10_lr < 0:
            log10_lr *= _ACROSS_GENRES
        return round(float(np.clip(log10_lr, *(standard.limits if standard else self.limits))), 6)
