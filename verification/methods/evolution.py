"""A steady-state genetic algorithm over feature masks, each judged by nearest neighbours."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy.special import softmax

from verification.methods.gauge import author_means
from verification.methods.model import Floats, Indices
from verification.methods.paper_settings import GefesSettings

Mask = NDArray[np.bool_]
_REPORTS = 40
_SHARPNESS = 4


@njit(cache=True, nogil=True, fastmath=True)
def distances(probes: Floats, gallery: Floats, kept: Indices) -> Floats:
    """Manhattan, over the features at `kept`."""
    others = np.empty((len(gallery), len(kept)), np.float32)
    for row in range(len(gallery)):
        for place, feature in enumerate(kept):
            others[row, place] = gallery[row, feature]
    found, own = np.empty((len(probes), len(gallery)), np.float32), np.empty(len(kept), np.float32)
    for probe in range(len(probes)):
        for place, feature in enumerate(kept):
            own[place] = probes[probe, feature]
        for row in range(len(gallery)):
            total = np.float32(0)
            for place in range(len(kept)):
                total += abs(own[place] - others[row, place])
            found[probe, row] = total
    return found


def logits(found: Floats, features: int) -> Floats:
    """From distances, whose spread grows as the root of the number of features."""
    return found * np.float32(-_SHARPNESS / np.sqrt(features))


@dataclass(frozen=True)
class LineUp:
    """Probes to be named after their nearest neighbour in a gallery."""

    gallery: Floats
    names: Indices
    probes: Floats
    truth: Indices

    @classmethod
    def of(cls, gallery: Floats, names: Indices, probes: Floats, truth: Indices, neighbour: str) -> LineUp:
        if neighbour == "author":
            gallery, names = author_means(gallery, names)[np.unique(names)], np.unique(names)
        return cls(gallery, names, probes, truth)

    def named(self, mask: Mask) -> Indices:
        return self.names[distances(self.probes, self.gallery, np.flatnonzero(mask)).argmin(1)]

    def errors(self, mask: Mask) -> int:
        return int((self.named(mask) != self.truth).sum()) if mask.any() else len(self.truth)

    def soft_errors(self, mask: Mask) -> float:
        """The errors to expect if each probe were named by chance, the nearer in the gallery the likelier."""
        if not mask.any():
            return len(self.truth)
        chances = softmax(logits(distances(self.probes, self.gallery, np.flatnonzero(mask)), int(mask.sum())), axis=1)
        return float(np.sum(chances, where=self.truth[:, None] != self.names))

    def accuracy(self, mask: Mask) -> float:
        return 1 - self.errors(mask) / len(self.truth)


@dataclass(frozen=True)
class Progress:
    evaluations: int
    # The best so far on the validation line-up, which never steers the evolution.
    mask: Mask
    figures: dict[str, float]


def evolve(
    training: LineUp,
    validation: LineUp,
    settings: GefesSettings,
    random: np.random.Generator,
    report: Callable[[Progress], None] = lambda _: None,
) -> Progress:
    """Each child of two tournament winners replaces the worst mask. A gene counts as on from one half."""

    def fitness(line_up: LineUp, mask: Mask) -> float:
        errors = line_up.soft_errors(mask) if settings.errors == "soft" else line_up.errors(mask)
        return settings.error_cost * errors + float(mask.mean())

    genes = random.random((settings.population, training.probes.shape[1]))
    costs = np.array([fitness(training, each >= 0.5) for each in genes])
    best_cost, best = min(((fitness(validation, each >= 0.5), each >= 0.5) for each in genes), key=lambda it: it[0])

    def progress(done: int) -> Progress:
        figures = {"best_fitness": float(costs.min()), "mean_fitness": float(costs.mean())}
        figures["training_accuracy"] = training.accuracy(genes[costs.argmin()] >= 0.5)
        return Progress(done, best, figures | {"validation_accuracy": validation.accuracy(best)})

    for done in range(settings.population + 1, settings.evaluations + 1):
        rivals = random.integers(settings.population, size=(2, 2))
        mother, father = genes[rivals[[0, 1], costs[rivals].argmin(1)]]
        child = np.where(random.random(genes.shape[1]) < 0.5, mother, father)
        child = (child + random.normal(0, settings.mutation, len(child))).clip(0, 1)
        worst, mask = costs.argmax(), child >= 0.5
        genes[worst], costs[worst] = child, fitness(training, mask)
        if (cost := fitness(validation, mask)) < best_cost:
            best_cost, best = cost, mask
        if done % max(1, settings.evaluations // _REPORTS) == 0 and done < settings.evaluations:
            report(progress(done))
    report(last := progress(settings.evaluations))
    return last
