"""GloVe: word vectors whose products give the logarithms of how often two words stand together."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.optim import Optimizer

from verification.nets.training import OPTIMISERS, Lesson

_REACH = 5
_MOST_PAIRS = 1_000_000
# Pairs count fully from this many meetings.
_AMPLE = 20


class Glove(Lesson):
    pairs: Tensor
    counts: Tensor

    def __init__(self, texts: Sequence[Tensor], words: int, dimensions: int) -> None:
        super().__init__()
        # Parted by padding, so that no pair spans two texts.
        stream = torch.cat([nn.functional.pad(text.long(), (0, _REACH)) for text in texts])
        keys, weights = [], []
        for gap in range(1, _REACH + 1):
            low, high = torch.stack([stream[:-gap], stream[gap:]]).aminmax(dim=0)
            keys.append((low * words + high)[low > 0])
            weights.append(torch.full(keys[-1].shape, 1 / gap))
        distinct, places = torch.cat(keys).unique(return_inverse=True)
        counts, kept = torch.bincount(places, torch.cat(weights)).topk(min(_MOST_PAIRS, len(distinct)))
        self.register_buffer("pairs", torch.stack([distinct[kept] // words, distinct[kept] % words]), persistent=False)
        self.register_buffer("counts", counts, persistent=False)
        # Each word as a centre and as a context, with its bias last.
        self.sides = nn.Embedding(2 * words, dimensions + 1)
        nn.init.normal_(self.sides.weight, std=0.05)

    def optimisers(self) -> list[Optimizer]:
        return [OPTIMISERS["adam"](self.parameters(), 0.02)]

    def batches(self, size: int) -> Sequence[Tensor]:
        return torch.randperm(len(self.counts)).split(size)

    def losses(self, batch: Tensor) -> tuple[list[Tensor], dict[str, Tensor]]:
        pairs, counts = self.pairs[:, batch], self.counts[batch]
        pairs = torch.where(torch.rand_like(counts) < 0.5, pairs, pairs.flip(0))
        centre, context = self.sides(2 * pairs[0]), self.sides(2 * pairs[1] + 1)
        fitted = (centre[:, :-1] * context[:, :-1]).sum(1) + centre[:, -1] + context[:, -1]
        loss = ((counts / _AMPLE).clamp(max=1) ** 0.75 * (fitted - counts.log()).square()).mean()
        return [loss], {"glove_loss": loss}

    def vectors(self) -> Tensor:
        return self.sides.weight.detach()[:, :-1].unflatten(0, (-1, 2)).sum(1)
