"""The two ways in which a network learns authors: by naming them, and by telling whether two texts share one."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim import Optimizer

from verification.methods.paper_settings import NetworkSettings, SiameseSettings
from verification.monitor import Monitor
from verification.nets.training import OPTIMISERS, Lesson
from verification.nets.windows import Windows

_PER_AUTHOR = 20
_VALIDATION_PAIRS = 4000


class Encoder(nn.Module):
    """Gives one vector for each window. Its last `width` numbers are the style, and any others a wider layer."""

    width: int
    # How many windows to read at once.
    at_once = 256

    def logits(self, style: Tensor) -> Tensor:
        """One column for each author."""
        raise NotImplementedError

    def loss(self, style: Tensor, logits: Tensor, labels: Tensor, smoothing: float) -> Tensor:
        return functional.cross_entropy(logits, labels, label_smoothing=smoothing)

    def groups(self, learning_rate: float) -> list[dict[str, object]]:
        """The parameters to train, with their learning rates."""
        return [{"params": list(self.parameters()), "lr": learning_rate}]


@dataclass(frozen=True)
class Examples:
    """Encoded texts, and each one's author by number."""

    texts: list[Tensor]
    labels: Tensor
    width: int


class Naming(Lesson):
    def __init__(
        self, encoder: Encoder, learning: Examples, validation: Examples | None, settings: NetworkSettings
    ) -> None:
        super().__init__()
        self.encoder, self.settings = encoder, settings
        self.learning, self.labels = Windows(learning.texts, learning.width), learning.labels
        self.validation = Windows(validation.texts, validation.width) if validation else None
        self.truth = validation.labels if validation else self.labels[:0]

    def optimisers(self) -> list[Optimizer]:
        groups = self.encoder.groups(self.settings.learning_rate)
        return [OPTIMISERS[self.settings.optimiser](groups, weight_decay=self.settings.weight_decay)]

    def batches(self, size: int) -> Sequence[Tensor]:
        if self.settings.sampling == "fixed":
            return self.learning.shuffled(size)
        return self.learning.balanced(size, self.labels, self.settings.crop, self.settings.epoch_size)

    def losses(self, batch: Tensor) -> tuple[list[Tensor], dict[str, Tensor]]:
        style = self.encoder(self.learning.take(batch))[:, -self.encoder.width :]
        return self.named(style, self.labels[batch[:, 0]].to(style.device))

    def named(self, style: Tensor, labels: Tensor) -> tuple[list[Tensor], dict[str, Tensor]]:
        logits = self.encoder.logits(style)
        loss = self.encoder.loss(style, logits, labels, self.settings.smoothing)
        return [loss], {"training_loss": loss, "training_accuracy": (logits.argmax(1) == labels).float().mean()}

    def styles(self, windows: Windows) -> Tensor:
        return windows.means(lambda some: self.encoder(some)[:, -self.encoder.width :], self.encoder.at_once)

    def validate(self, epoch: int, monitor: Monitor) -> dict[str, float]:
        if self.validation is None:
            return {}
        styles = self.styles(self.validation)
        logits = self.encoder.logits(styles).cpu()
        monitor.report("confusion", {"epoch": epoch, "named": logits.argmax(1).tolist()})
        accuracy = (logits.argmax(1) == self.truth).float().mean().item()
        return {"validation_accuracy": accuracy} | self.judged(styles, logits)

    def judged(self, styles: Tensor, logits: Tensor) -> dict[str, float]:
        return {"validation_loss": functional.cross_entropy(logits, self.truth).item()}


class Twin(Encoder):
    """One half of a Siamese pair. It names the author whose mean style is nearest."""

    centres: Tensor
    at_once = 64

    def __init__(self, width: int, authors: int) -> None:
        super().__init__()
        self.width = width
        self.offset = nn.Parameter(torch.tensor(2.0))
        self.register_buffer("centres", torch.zeros(authors, width))

    def logits(self, style: Tensor) -> Tensor:
        return -torch.cdist(style.float(), self.centres, p=1)

    def likeness(self, one: Tensor, other: Tensor) -> Tensor:
        """The logit that two styles share an author."""
        return self.offset - (one - other).abs().sum(-1)

    def settle(self, styles: Tensor, labels: Tensor) -> None:
        """Place each author at the mean of their `styles`. One who has none there stays put."""
        members = functional.one_hot(labels, len(self.centres)).T.to(styles)
        counts = members.sum(1, True)
        self.centres = torch.where(counts > 0, members @ styles / counts, self.centres)


def partners(labels: Tensor, firsts: Tensor) -> tuple[Tensor, Tensor]:
    """For each of `firsts`, another place with the same label where there is one, and a place with another label."""
    order, sizes = labels.argsort(stable=True), torch.bincount(labels)
    size, start, place = sizes[labels[firsts]], (sizes.cumsum(0) - sizes)[labels[firsts]], order.argsort()[firsts]
    same = start + (place - start + 1 + (torch.rand(len(firsts)) * (size - 1)).long()) % size
    other = (start + size + (torch.rand(len(firsts)) * (len(labels) - size)).long()) % len(labels)
    return order[same], order[other]


class Pairing(Naming):
    encoder: Twin
    settings: SiameseSettings

    def __init__(
        self, encoder: Twin, learning: Examples, validation: Examples | None, settings: SiameseSettings
    ) -> None:
        super().__init__(encoder, learning, validation, settings)
        self.namer = nn.Linear(encoder.width, len(encoder.centres))
        few = torch.cat([(self.labels == each).nonzero()[:_PER_AUTHOR, 0] for each in self.labels.unique()])
        self.few, self.few_labels = Windows([learning.texts[i] for i in few], learning.width), self.labels[few]
        if validation:
            firsts = torch.arange(_VALIDATION_PAIRS // 2) % len(self.truth)
            self.held_pairs = firsts.repeat(2), torch.cat(partners(self.truth, firsts))

    def optimisers(self) -> list[Optimizer]:
        (optimiser,) = super().optimisers()
        optimiser.add_param_group({"params": self.namer.parameters(), "lr": self.settings.learning_rate})
        return [optimiser]

    def batches(self, size: int) -> Sequence[Tensor]:
        if self.settings.pairs == "all":
            return super().batches(size)
        # Balanced pairs: each window with one by its own author, and with one by another.
        places = torch.cat(tuple(super().batches(size)))
        firsts = torch.arange(len(places))
        pairs = torch.stack([firsts.repeat(2), torch.cat(partners(self.labels[places[:, 0]], firsts))], 1)
        return [places[each.flatten()] for each in pairs[torch.randperm(len(pairs))].split(size)]

    def losses(self, batch: Tensor) -> tuple[list[Tensor], dict[str, Tensor]]:
        style = self.learning.read(self.encoder, batch, self.encoder.at_once)[:, -self.encoder.width :].float()
        labels = self.labels[batch[:, 0]].to(style.device)
        if self.settings.pairs == "all":
            one, other = torch.triu_indices(len(style), len(style), 1, device=style.device)
            likeness = self.encoder.likeness(style[:, None], style)[one, other]
            loss, accuracy = self._scored(likeness, labels[one] == labels[other])
        else:
            loss, accuracy = self._scored(self.encoder.likeness(style[::2], style[1::2]), labels[::2] == labels[1::2])
        naming = functional.cross_entropy(self.namer(style), labels, label_smoothing=self.settings.smoothing)
        return [loss + self.settings.naming * naming], {"training_loss": loss, "training_accuracy": accuracy}

    def validate(self, epoch: int, monitor: Monitor) -> dict[str, float]:
        self.encoder.settle(self.styles(self.few), self.few_labels)
        return super().validate(epoch, monitor)

    def judged(self, styles: Tensor, logits: Tensor) -> dict[str, float]:
        one, other = self.held_pairs
        same = (self.truth[one] == self.truth[other]).to(styles.device)
        loss, accuracy = self._scored(self.encoder.likeness(styles[one], styles[other]), same)
        return {"validation_loss": loss.item(), "validation_accuracy": accuracy.item()}

    def _scored(self, likeness: Tensor, same: Tensor) -> tuple[Tensor, Tensor]:
        """Loss and accuracy, with same-author and different-author pairs counting alike."""
        weights = 1 / torch.where(same, same.sum(), (~same).sum())
        weights /= weights.sum()
        if self.settings.loss == "squared":
            losses = (likeness.sigmoid() - same.float()).square()
        else:
            losses = functional.binary_cross_entropy_with_logits(likeness, same.float(), reduction="none")
        return (weights * losses).sum(), (weights * ((likeness > 0) == same)).sum()
