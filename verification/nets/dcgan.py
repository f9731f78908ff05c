"""A deep convolutional GAN, which learns to draw one author's chaos game images."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.optim import Optimizer

from verification.methods.paper_settings import CgrCnnGanSettings
from verification.nets.chaos import SIDE
from verification.nets.style_gan import adversarial
from verification.nets.training import OPTIMISERS, Lesson

_LATENT = 100
_GRAIN = 8
# The convolutions work on blocks of this many pixels a side, which costs a small part of working on pixels.
_BLOCK = 4


class Dcgan(Lesson):
    images: Tensor
    usual: Tensor

    def __init__(self, images: Tensor, settings: CgrCnnGanSettings) -> None:
        super().__init__()
        self.register_buffer("images", images, persistent=False)
        self.register_buffer("usual", images.mean(0), persistent=False)
        self.spread = float((images - self.usual).std()) + 0.01
        self.learning_rate = settings.gan_learning_rate
        blocks, widths = images.shape[1] * _BLOCK**2, [settings.gan_filters * times for times in (4, 2, 1)]
        side = SIDE // _BLOCK // 2 ** len(widths)
        rising: list[nn.Module] = [nn.Linear(_LATENT, widths[0] * side**2), nn.Unflatten(1, (widths[0], side, side))]
        for width, after in pairwise([*widths, 2 * blocks]):
            rising += [nn.BatchNorm2d(width), nn.ReLU(), nn.ConvTranspose2d(width, after, 4, 2, 1)]
        self.generator = nn.Sequential(*rising, nn.PixelShuffle(_BLOCK), nn.Flatten(2))
        # A pixel's meaning is its place, which convolutions alone take thousands of steps to learn.
        self.places = nn.Parameter(self.usual.logit(0.002))
        falling: list[nn.Module] = [nn.Unflatten(2, (SIDE, SIDE)), nn.PixelUnshuffle(_BLOCK)]
        for width, after in pairwise([blocks, *widths[::-1]]):
            falling += [nn.Conv2d(width, after, 4, 2, 1), nn.LeakyReLU(0.2)]
            nn.init.kaiming_normal_(falling[-2].weight, 0.2)  # type: ignore[arg-type]
        self.discriminator = nn.Sequential(*falling, nn.Flatten(), nn.Linear(widths[0] * side**2, 1))

    def generate(self, count: int) -> Tensor:
        level, grain = self.generator(torch.randn(count, _LATENT, device=self.places.device)).chunk(2, 1)
        # Whether a text happens to visit a pixel is chance, which a hundred latent numbers cannot supply.
        return (self.places + level + _GRAIN * grain * torch.randn_like(grain)).sigmoid()

    def optimisers(self) -> list[Optimizer]:
        sides = [*self.generator.parameters(), self.places], self.discriminator.parameters()
        return [OPTIMISERS["adam"](each, self.learning_rate, betas=(0.5, 0.999)) for each in sides]

    def batches(self, size: int) -> Sequence[Tensor]:
        return torch.randperm(len(self.images)).tensor_split(max(1, round(len(self.images) / size)))

    def losses(self, batch: Tensor) -> tuple[list[Tensor], dict[str, Tensor]]:
        # Shown how an image departs from the usual, since the usual is the same in real and generated ones.
        shown = (torch.cat([self.images[batch], self.generate(len(batch))]) - self.usual) / self.spread
        generator, discriminator = adversarial(*self.discriminator(shown).chunk(2))
        return [generator, discriminator], {"generator": generator, "discriminator": discriminator}
