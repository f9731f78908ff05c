"""`gefes` evolves one mask over named features. `ghd` keeps the features that many such masks agree on."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from verification.evaluation import splits
from verification.methods.evolution import LineUp, Mask, Progress, distances, evolve, logits
from verification.methods.gauge import author_means
from verification.methods.learner import Learner
from verification.methods.model import Floats, Indices, labelled, sample
from verification.methods.paper_settings import GefesSettings, GhdSettings
from verification.monitor import Monitor
from verification.storage import State
from verification.text.features import Features
from verification.text.passages import Passage, by_author, spread
from verification.text.text import Text

_MOST_PASSAGES = 6000
_MOST_PROBES, _MOST_IN_A_GALLERY = 600, 600
# With fewer, a third of the authors is too few to judge a mask by, and their texts are held out instead.
_AUTHORS_TO_SPARE = 18
_OUTLYING = 4


class Gefes(Learner):
    settings: GefesSettings
    manhattan = True
    validation_share = 0.25

    def divide(self, passages: list[Passage]) -> splits.Split:
        passages = sample(passages, _MOST_PASSAGES)
        self.spared: list[str] = []
        if sum(len(own) > 1 for own in by_author(passages).values()) < _AUTHORS_TO_SPARE:
            return super().divide(passages)
        # Half of a spared author's works are the gallery, and no evolution sees any of them.
        self.spared = splits.shuffled_authors(passages, self.seed)[::3]
        kept, spared = splits.without_authors(passages, self.spared)
        gallery, probes = splits.hold_out(spared, 0.5, self.seed)
        return kept + gallery, probes

    def learn(self, learning: list[Passage], validation: list[Passage], monitor: Monitor) -> tuple[Floats, Indices]:
        monitor.progress("Measuring features", 0, 1)
        self.features = Features.of([each.text for each in learning])
        passages = learning + validation
        texts, labels = labelled(passages, self.authors)
        raw = self.features.measure(texts)
        own, own_labels = raw[: len(learning)], labels[: len(learning)]
        within = (own - author_means(own, own_labels)[own_labels]).std(0)
        self.centre, self.scale = own.mean(0), (within + 0.25 * own.std(0) + 1e-4).astype(np.float32)
        rows = self._standardised(raw)
        self.rows = dict(zip(passages, rows, strict=True))

        training, spared = splits.without_authors(learning, self.spared)
        held = self._line_up(spared or learning, validation)
        self.mask = self.choose(training, held, monitor)
        monitor.report("confusion", {"named": held.named(self.mask).tolist()})
        monitor.report("best", {"validation_accuracy": held.accuracy(self.mask)})
        del self.rows

        self.width = int(self.mask.sum())
        everyone = LineUp.of(rows[:, self.mask], labels, rows[:0], labels[:0], self.settings.neighbour)
        self.gallery, self.names = np.ascontiguousarray(everyone.gallery), everyone.names
        return rows[:, self.mask], labels

    def choose(self, training: list[Passage], held: LineUp, monitor: Monitor) -> Mask:
        def report(progress: Progress) -> None:
            monitor.progress("Evolving", progress.evaluations, self.settings.evaluations)
            monitor.metric(progress.evaluations, progress.figures)
            monitor.report("confusion", {"named": held.named(progress.mask).tolist()})

        mask = evolve(self._halves(training, 0), held, self.settings, np.random.default_rng(self.seed), report).mask
        monitor.report("histogram", {"names": self.features.names, "shares": (mask * 1.0).tolist(), "threshold": 1})
        return mask

    def _halves(self, passages: list[Passage], number: int) -> LineUp:
        gallery, probes = splits.hold_out(passages, 0.5, self.seed + number)
        return self._line_up(gallery, spread(probes, _MOST_PROBES) or gallery)

    def _line_up(self, gallery: list[Passage], probes: list[Passage]) -> LineUp:
        if self.settings.neighbour == "text":
            gallery = sample(gallery, _MOST_IN_A_GALLERY)
        rows, others = (np.array([self.rows[each] for each in side]) for side in (gallery, probes))
        names, truth = (labelled(side, self.authors)[1] for side in (gallery, probes))
        return LineUp.of(rows, names, others, truth, self.settings.neighbour)

    def _standardised(self, raw: Floats) -> Floats:
        return ((raw - self.centre) / self.scale).clip(-_OUTLYING, _OUTLYING)

    def vectors(self, texts: Sequence[Text]) -> Floats:
        return np.ascontiguousarray(self._standardised(self.features.measure(texts))[:, self.mask])

    def logits(self, vectors: Floats) -> Floats:
        nearest = np.full((len(self.authors), len(vectors)), np.inf, np.float32)
        np.minimum.at(nearest, self.names, distances(vectors, self.gallery, np.arange(self.width)).T)
        return logits(nearest.T, self.width)

    def try_on(self, strangers: Sequence[Passage], monitor: Monitor) -> None:
        """The mask against all the features. Each of the strangers' works is a probe once."""
        rows = self._standardised(self.features.measure([each.text for each in strangers]))
        places, labels = {each: place for place, each in enumerate(strangers)}, labelled(strangers)[1]
        errors, tried = np.zeros(2), 0
        for split in splits.folds(strangers, 2, self.seed):
            gallery, probes = ([places[each] for each in side] for side in split)
            line_up = LineUp.of(rows[gallery], labels[gallery], rows[probes], labels[probes], self.settings.neighbour)
            errors += [line_up.errors(mask) for mask in (self.mask, np.ones_like(self.mask))]
            tried += len(probes)
        masked, whole = (1 - errors / tried).tolist()
        counts = {"authors": int(labels.max()) + 1, "passages": tried, "used": self.width, "features": len(self.mask)}
        monitor.report("unseen", {"mask": masked, "all_features": whole} | counts)

    def state(self) -> State:
        arrays = {name: getattr(self, name) for name in ("centre", "scale", "mask", "gallery", "names")}
        return super().state() | arrays | {"features": vars(self.features)}

    def restore(self, state: State) -> None:
        super().restore(state)
        self.features, self.centre, self.scale = Features(**state["features"]), state["centre"], state["scale"]
        self.mask, self.gallery, self.names = state["mask"], state["gallery"], state["names"]
        self.width = int(self.mask.sum())


class Ghd(Gefes):
    settings: GhdSettings

    def choose(self, training: list[Passage], held: LineUp, monitor: Monitor) -> Mask:
        def run(number: int) -> Progress:
            random = np.random.default_rng([self.seed, number])
            return evolve(self._halves(training, number), held, self.settings, random)

        checkpoint, runs = monitor.checkpoint(), self.settings.runs
        done = [Progress(**each) for each in (checkpoint.load() or {"done": []})["done"]]
        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            coming = pool.map(run, range(len(done), runs))
            for number in range(runs):
                monitor.progress("Evolving", number, runs)
                if number == len(done):
                    done.append(next(coming))
                    checkpoint.save(lambda: {"done": list(map(vars, done))})
                monitor.metric(number + 1, done[number].figures)
                monitor.report("confusion", {"named": held.named(done[number].mask).tolist()})
        finally:
            pool.shutdown(cancel_futures=True)

        shares = np.mean([each.mask for each in done], axis=0)
        thresholds = np.arange(101) / 100
        masks = shares >= thresholds[:, None] - 1e-9
        used, accuracy = masks.mean(1), np.array([held.accuracy(mask) for mask in masks])
        allowed = np.flatnonzero((used > 0) & (used <= max(self.settings.most_features, used[used > 0].min())))
        best = max(allowed, key=lambda step: (accuracy[step], step))
        chosen = {"threshold": float(thresholds[best])}
        monitor.report("histogram", {"names": self.features.names, "shares": shares.round(3).tolist()} | chosen)
        monitor.report("sweep", {"accuracy": accuracy.round(4).tolist(), "used": masks.sum(1).tolist()} | chosen)
        return masks[best]
