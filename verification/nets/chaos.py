"""Networks over chaos game images. A text is, for each character, two pixel numbers in each alphabet's image."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from verification.methods.paper_settings import CgrCnnSettings, CgrSvdSettings
from verification.nets.lessons import Encoder, Examples, Naming
from verification.nets.standardiser import Standardiser, tally

SIDE = 128
PIXELS = SIDE**2
_DEGREES, _SHIFT = 20, 0.2
_PARTS, _PARTS_IN_A_TEXT, _ROUNDS = 500, 10, 5


def draw(windows: Tensor) -> Tensor:
    """(batch, characters, 2 * alphabets) as (batch, alphabets, pixels), with 1 for the most visited pixel."""
    counts = tally(windows.unflatten(2, (-1, 2)).transpose(1, 2).flatten(2), PIXELS)
    # The fourth root, or all but a few pixels would be black.
    return (counts / counts.amax(2, True).clamp(min=1)).sqrt_().sqrt_()


def square(images: Tensor) -> Tensor:
    return images.unflatten(2, (SIDE, SIDE))


class ChaosCnn(Encoder):
    at_once = 64

    def __init__(self, settings: CgrCnnSettings, authors: int) -> None:
        super().__init__()
        self.width, self.settings = settings.dense_size, settings
        self.standardiser = Standardiser(settings.alphabets, PIXELS) if settings.inputs == "standardised" else None
        kernel, stride = settings.kernel_size, 2 if settings.pooling == "stride" else 1
        self.convolution = nn.Conv2d(settings.alphabets, settings.filters, kernel, stride, (kernel - 1) // 2)
        side = ((SIDE + (kernel - 1) // 2 * 2 - kernel) // stride + 1) * stride // 2
        self.dense = nn.Linear(settings.filters * side**2, self.width)
        self.norm = nn.BatchNorm1d(self.width) if self.standardiser else nn.Identity()
        activation = nn.Tanh() if self.standardiser else nn.ReLU()
        self.output = nn.Sequential(activation, nn.Dropout(settings.second_dropout), nn.Linear(self.width, authors))
        if self.standardiser:
            # So that at first the filters lose nothing of the image, and chance adds little to the style.
            nn.init.orthogonal_(self.convolution.weight)
            nn.init.normal_(self.dense.weight, std=0.06 * self.dense.in_features**-0.5)
        self.convolution.to(memory_format=torch.channels_last)

    def forward(self, windows: Tensor) -> Tensor:
        return self.see(draw(windows))

    def see(self, images: Tensor) -> Tensor:
        features = self.convolution(square(self.standardiser(images) if self.standardiser else images))
        if self.settings.pooling == "max":
            features = functional.max_pool2d(features, 2)
        features = features.permute(0, 2, 3, 1).flatten(1).relu()
        return self.norm(self.dense(functional.dropout(features, self.settings.dropout, self.training)))

    def logits(self, style: Tensor) -> Tensor:
        return self.output(style)

    def loss(self, style: Tensor, logits: Tensor, labels: Tensor, smoothing: float) -> Tensor:
        penalty = self.convolution.weight.square().sum() + style.relu().mean()
        return super().loss(style, logits, labels, smoothing) + self.settings.penalty * penalty


class ImageNaming(Naming):
    """With the augmentations. In a batch, a place with no rows stands for one of the `generated` images."""

    encoder: ChaosCnn
    settings: CgrCnnSettings
    generated: Tensor

    def __init__(
        self,
        encoder: ChaosCnn,
        learning: Examples,
        validation: Examples | None,
        settings: CgrCnnSettings,
        generated: Tensor,
    ) -> None:
        """`generated` is (authors, images, alphabets, pixels)."""
        if settings.augmentation == "restitch":
            learning = restitched(learning)
        super().__init__(encoder, learning, validation, settings)
        self.register_buffer("generated", generated.flatten(0, 1), persistent=False)
        self.generated_labels = torch.arange(len(generated)).repeat_interleave(generated.shape[1])

    def batches(self, size: int) -> Sequence[Tensor]:
        batches = super().batches(size)
        made = functional.pad(torch.randperm(len(self.generated))[:, None], (0, 2), value=-1)
        places = torch.cat([*batches, made])
        return places[torch.randperm(len(places))].tensor_split(math.ceil(len(places) / len(batches[0])))

    def losses(self, batch: Tensor) -> tuple[list[Tensor], dict[str, Tensor]]:
        real, made = batch[batch[:, 2] >= 0], batch[batch[:, 2] < 0, 0]
        images = (
            torch.cat([draw(self.learning.take(real)), self.generated[made]]) if len(real) else self.generated[made]
        )
        labels = torch.cat([self.labels[real[:, 0]], self.generated_labels[made]]).to(images.device)
        return self.named(self.encoder.see(moved(images) if self.settings.augmentation == "move" else images), labels)


def moved(images: Tensor) -> Tensor:
    """Each image rotated, shifted and perhaps flipped."""
    angle, across, down, flip = 2 * torch.rand(4, len(images), device=images.device) - 1
    cos, sin, flip = (angle * math.radians(_DEGREES)).cos(), (angle * math.radians(_DEGREES)).sin(), flip.sign()
    matrices = torch.stack([cos * flip, -sin, 2 * _SHIFT * across, sin * flip, cos, 2 * _SHIFT * down], 1)
    grid = functional.affine_grid(matrices.view(-1, 2, 3), list(square(images).shape), align_corners=False)
    return functional.grid_sample(square(images), grid, align_corners=False).flatten(2)


def restitched(examples: Examples) -> Examples:
    """The texts, and new ones from shuffled parts of all that each author wrote."""
    texts, labels = list(examples.texts), examples.labels.tolist()
    for label in examples.labels.unique().tolist():
        whole = torch.cat([examples.texts[i] for i in (examples.labels == label).nonzero()[:, 0]])
        # No smaller than a tenth of a chunk, or an author with little text would get scraps.
        parts = whole.tensor_split(min(_PARTS, 1 + _PARTS_IN_A_TEXT * len(whole) // examples.width))
        for _ in range(_ROUNDS):
            groups = torch.randperm(len(parts)).split(_PARTS_IN_A_TEXT)
            texts += [torch.cat([parts[i] for i in group]) for group in groups]
            labels += [label] * len(groups)
    return Examples(texts, torch.tensor(labels), examples.width)


class Committee(Encoder):
    """Small networks over the same coordinates. They learn side by side, each alone, and their shares are averaged."""

    at_once = 4096

    def __init__(self, settings: CgrSvdSettings, inputs: int, authors: int) -> None:
        super().__init__()
        self.runs, self.width, self.dropout = settings.runs, settings.runs * settings.dense_size, settings.dropout
        self.hidden = nn.Parameter(torch.randn(self.runs, inputs, settings.dense_size) * 0.3 * inputs**-0.5)
        self.output = nn.Parameter(torch.randn(self.runs, settings.dense_size, authors) * settings.dense_size**-0.5)
        self.biases = nn.ParameterList(torch.zeros(self.runs, 1, size) for size in (settings.dense_size, authors))

    def forward(self, windows: Tensor) -> Tensor:
        inputs = functional.dropout(windows[:, 0].expand(self.runs, -1, -1), self.dropout, self.training)
        return torch.cat([windows[:, 0], (inputs @ self.hidden + self.biases[0]).transpose(0, 1).flatten(1)], 1)

    def _each(self, style: Tensor) -> Tensor:
        return style.unflatten(1, (self.runs, -1)).transpose(0, 1).tanh() @ self.output + self.biases[1]

    def logits(self, style: Tensor) -> Tensor:
        return self._each(style).log_softmax(2).logsumexp(0)

    def loss(self, style: Tensor, logits: Tensor, labels: Tensor, smoothing: float) -> Tensor:
        return super().loss(style, self._each(style).flatten(0, 1), labels.repeat(self.runs), smoothing)
