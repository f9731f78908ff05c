"""A learner that is a neural network: the steps from passages to trained weights."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from verification.methods.learner import Learner
from verification.methods.model import Floats, Indices, labelled, to_fit
from verification.methods.paper_settings import NetworkSettings
from verification.monitor import Aside, Monitor
from verification.nets import training
from verification.nets.lessons import Encoder, Examples, Naming, Twin
from verification.nets.windows import Windows
from verification.storage import State
from verification.text.passages import Passage
from verification.text.text import Text

_TEXTS_AT_ONCE = 2000
_REFIT_ABOVE = 0.25


class Network(Learner):
    settings: NetworkSettings
    encoder: Encoder
    # Rows of an encoded text in one window.
    window: int

    @abstractmethod
    def prepare(self, texts: list[Text], monitor: Monitor) -> None:
        """Learn what `encode` needs, such as a vocabulary."""

    @abstractmethod
    def encode(self, texts: Sequence[Text]) -> list[Tensor]: ...

    @abstractmethod
    def build(self) -> Encoder:
        """An untrained one."""

    def lesson(self, learning: Examples, validation: Examples | None, monitor: Monitor) -> Naming:
        return Naming(self.encoder, learning, validation, self.settings)

    def learn(self, learning: list[Passage], validation: list[Passage], monitor: Monitor) -> tuple[Floats, Indices]:
        settings = self.settings
        annealed = settings.schedule == "annealed"
        course = training.Course(
            settings.epochs, settings.batch_size, self.seed, settings.patience, settings.stop_by, annealed
        )
        examples, history = self._train(learning, validation, course, monitor)
        monitor.report("best", {"step": history.best_epoch} | history.epochs[history.best_epoch - 1])
        large = len(validation) > _REFIT_ABOVE * (len(learning) + len(validation))
        if settings.refit == "always" or (settings.refit == "if-needed" and large):
            learning = learning + validation
            course = replace(course, epochs=len(history.epochs) if annealed else history.best_epoch)
            examples, _ = self._train(learning, [], course, Aside(monitor, "Training again, on all the text"))
        chosen = set(to_fit(learning))
        places = [place for place, each in enumerate(learning) if each in chosen]
        vectors, labels = self._read([examples.texts[place] for place in places]), examples.labels[places]
        if isinstance(self.encoder, Twin):
            self.encoder.settle(vectors[:, -self.width :], labels)
        return vectors.numpy(), labels.numpy()

    def _train(
        self, learning: list[Passage], validation: list[Passage], course: training.Course, monitor: Monitor
    ) -> tuple[Examples, training.History]:
        def examples(passages: list[Passage]) -> Examples:
            texts, labels = labelled(passages, self.authors)
            encoded = []
            for start in range(0, len(texts), _TEXTS_AT_ONCE):
                monitor.progress("Reading the texts", start, len(texts))
                encoded += self.encode(texts[start : start + _TEXTS_AT_ONCE])
            return Examples(encoded, torch.from_numpy(labels), self.window)

        torch.manual_seed(self.seed)
        self.prepare([each.text for each in learning], monitor)
        own, held = examples(learning), examples(validation) if validation else None
        self.encoder = self.build()
        self.width = self.encoder.width
        return own, training.train(self.lesson(own, held, monitor), course, monitor)

    def _read(self, encoded: list[Tensor]) -> Tensor:
        return Windows(encoded, self.window).means(self.encoder, self.encoder.at_once)

    def vectors(self, texts: Sequence[Text]) -> Floats:
        blocks = (texts[start : start + _TEXTS_AT_ONCE] for start in range(0, len(texts), _TEXTS_AT_ONCE))
        return np.vstack([self._read(self.encode(block)).numpy() for block in blocks])

    @torch.no_grad()
    def logits(self, vectors: Floats) -> Floats:
        return self.encoder.logits(torch.from_numpy(vectors[:, -self.width :])).numpy()

    def state(self) -> State:
        return super().state() | {"weights": training.arrays(self.encoder.state_dict())}

    def restore(self, state: State) -> None:
        super().restore(state)
        self.encoder = self.build().eval()
        self.encoder.load_state_dict(training.tensors(state["weights"]))
        self.width = self.encoder.width
