"""How often the method is wrong on trials like a given case."""

from dataclasses import dataclass

import numpy as np

from verification.evaluation.metrics import Tally
from verification.methods.model import Floats


@dataclass(frozen=True)
class Validation:
    """`same` and `different` count the trials at each value of `log10_lrs`."""

    source: str
    log10_lrs: list[float]
    same: list[int]
    different: list[int]
    eer: float
    cllr: float
    # Different-author trials that pointed to the same author, and the reverse.
    false_alarms: float
    misses: float

    @classmethod
    def of(cls, source: str, same: Floats, different: Floats, lower: float, upper: float) -> Validation:
        step = 0.1 if upper - lower < 3 else 0.25
        edges = (np.arange(np.floor(lower / step), np.ceil(upper / step) + 2) - 0.5) * step
        stated = np.clip(same, lower, upper), np.clip(different, lower, upper)
        return cls(
            source,
            (edges[:-1] + step / 2).round(2).tolist(),
            np.histogram(stated[0], edges)[0].tolist(),
            np.histogram(stated[1], edges)[0].tolist(),
            eer=Tally.of(same, different).eer,
            cllr=Tally.of(*stated).cllr,
            false_alarms=float(np.mean(different > 0)),
            misses=float(np.mean(same < 0)),
        )

    def false_lead(self, log10_lr: float, tried: int) -> float:
        """The chance that one or more of `tried` innocent candidates reach this LR. One more trial is taken to."""
        nearest = int(np.abs(np.array(self.log10_lrs) - log10_lr).argmin())
        return 1 - (1 - (sum(self.different[nearest:]) + 1) / (sum(self.different) + 1)) ** tried
