"""What the papers' kinds share: they learn given authors, and give any text a style vector."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.special import logit, softmax

from verification.errors import InputError
from verification.evaluation import splits
from verification.methods.gauge import Gauge, unit
from verification.methods.model import Floats, Model, Pairs, labelled
from verification.monitor import Monitor
from verification.storage import State
from verification.text.passages import Passage, by_author
from verification.text.text import Text

_OPENING = 160


def listed(passages: Sequence[Passage], authors: list[str]) -> dict[str, Any]:
    """The passages behind a confusion matrix, as plain data."""
    return {
        "authors": authors,
        "actual": labelled(passages, authors)[1].tolist(),
        "works": [each.work.removeprefix(f"{each.author}/") for each in passages],
        "openings": [" ".join(each.text.string[:_OPENING].split()) for each in passages],
    }


class Learner(Model):
    validation_share = 0.1
    # The paper's own measure of two styles: the Manhattan distance, or else the cosine.
    manhattan = False
    # How many numbers at the end of a vector are the style.
    width: int

    def fit(self, passages: Sequence[Passage], monitor: Monitor) -> None:
        self.authors = list(by_author(passages))
        learning, validation = self.divide(splits.copies_together(passages))
        if not validation:
            raise InputError("There is too little text to keep any for validation. Add documents for each author.")
        monitor.report("validation", listed(validation, self.authors))
        self.gauge = Gauge.fit(*self.learn(learning, validation, monitor))

    def divide(self, passages: list[Passage]) -> splits.Split:
        return splits.hold_out(passages, self.validation_share, self.seed)

    @abstractmethod
    def learn(self, learning: list[Passage], validation: list[Passage], monitor: Monitor) -> tuple[Floats, Any]:
        """Gives the vectors of a sample of the texts, and their authors by number."""

    @abstractmethod
    def vectors(self, texts: Sequence[Text]) -> Floats: ...

    @abstractmethod
    def logits(self, vectors: Floats) -> Floats:
        """One column for each of `authors`."""

    def try_on(self, strangers: Sequence[Passage], monitor: Monitor) -> None:
        """Report anything that the kind's paper measures on authors who were never seen."""

    def scores(self, pairs: Pairs, closed: bool = False) -> Floats:
        """`closed` is for writers who are all among `authors`: it adds the chance that both sides name the same one."""
        vectors = self.vectors(pairs.texts)
        styles = (vectors - self.gauge.centre)[:, -self.width :]
        if self.manhattan:
            plain = -np.abs((pairs.averaging() @ styles)[pairs.known] - styles[pairs.questioned]).sum(1)
        else:
            units = unit(styles)
            plain = (unit(pairs.averaging() @ units)[pairs.known] * units[pairs.questioned]).sum(1)
        if self.settings.scoring == "plain":
            return plain[:, None]
        scores = [plain, self.gauge.scores(vectors, pairs)]
        if closed:
            logits = self.logits(vectors)
            known, questioned = (softmax(side, axis=1) for side in (pairs.averaging() @ logits, logits))
            scores.append(logit((known[pairs.known] * questioned[pairs.questioned]).sum(1).clip(1e-5, 1 - 1e-5)))
        return np.column_stack(scores)

    def state(self) -> State:
        return {"authors": self.authors, "gauge": vars(self.gauge)}

    def restore(self, state: State) -> None:
        self.authors, self.gauge = state["authors"], Gauge(**state["gauge"])
