"""Three generator and discriminator pairs on the style vector. What they generate joins the classifier's batches."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.optim import Optimizer

from verification.methods.paper_settings import WordCnnGanSettings
from verification.nets.lessons import Encoder, Examples, Naming, partners
from verification.nets.training import OPTIMISERS

_OPTIMISERS = ("rmsprop", "adam", "sgd")


def adversarial(real: Tensor, fake: Tensor) -> tuple[Tensor, Tensor]:
    """The generator's and the discriminator's loss, from the discriminator's logits."""
    return functional.softplus(-fake).mean(), functional.softplus(-real).mean() + functional.softplus(fake).mean()


def _two_layers(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.LeakyReLU(0.2), nn.Linear(hidden, outputs))


class GanNaming(Naming):
    settings: WordCnnGanSettings

    def __init__(
        self, encoder: Encoder, learning: Examples, validation: Examples | None, settings: WordCnnGanSettings
    ) -> None:
        super().__init__(encoder, learning, validation, settings)
        width = encoder.width
        self.generators = nn.ModuleList(_two_layers(width + settings.noise, width, width) for _ in _OPTIMISERS)
        self.discriminators = nn.ModuleList(_two_layers(2 * width, width, 1) for _ in _OPTIMISERS)

    def optimisers(self) -> list[Optimizer]:
        pairs = zip(_OPTIMISERS, self.generators, self.discriminators, strict=True)
        rate = self.settings.gan_learning_rate
        return super().optimisers() + [
            OPTIMISERS[name](each.parameters(), rate) for name, *own in pairs for each in own
        ]

    def losses(self, batch: Tensor) -> tuple[list[Tensor], dict[str, Tensor]]:
        real, labels = self.encoder(self.learning.take(batch))[:, -self.encoder.width :], self.labels[batch[:, 0]]
        sibling = real[partners(labels, torch.arange(len(labels)))[0]]
        labels = labels.to(real.device)

        def generate(number: int, source: Tensor) -> Tensor:
            noise = torch.randn(len(source), self.settings.noise, device=source.device)
            # Added to its source, so that even an untrained generator keeps the author.
            return source + self.generators[number](torch.cat([source, noise], 1))

        def judge(number: int, first: Tensor, true: Tensor, made: Tensor) -> tuple[Tensor, Tensor]:
            return adversarial(*(self.discriminators[number](torch.cat([first, each], 1)) for each in (true, made)))

        fake = generate(0, real)
        back, again = generate(1, fake), generate(2, real)
        (g1, d1), (g2, d2), (g3, d3) = (
            judge(0, real, sibling, fake),
            judge(1, fake, real, back),
            judge(2, real, sibling, again),
        )
        g3 = g3 + functional.mse_loss(again, real)

        (loss,), figures = self.named(real, labels)
        (generated,), _ = self.named(torch.cat([fake, back, again]), labels.repeat(3))
        names = [f"{role}_{number}" for number in (1, 2, 3) for role in ("generator", "discriminator")]
        contest = [g1, d1, g2, d2, g3, d3]
        return [loss + self.settings.gan_weight * generated, *contest], figures | dict(zip(names, contest, strict=True))
