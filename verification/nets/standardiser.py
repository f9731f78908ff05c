import torch
from torch import Tensor, nn


class Standardiser(nn.Module):
    """Rows of counts at one overall level, each count less its mean and over its deviation."""

    mean: Tensor
    scale: Tensor

    def __init__(self, *shape: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(shape))
        self.register_buffer("scale", torch.ones(shape))

    def fit(self, counts: Tensor) -> None:
        deviation, self.mean = torch.std_mean(counts * _level(counts), 0, correction=0)
        # The mean is added, or rare counts would drown the steady ones.
        scale = 1 / (deviation + deviation.mean() + 1e-9)
        self.scale = scale / (deviation * scale).square().mean().sqrt().clamp(min=1e-3)

    def forward(self, counts: Tensor) -> Tensor:
        return torch.addcmul(-self.mean, counts, _level(counts)).mul_(self.scale)


def _level(counts: Tensor) -> Tensor:
    return 1 / torch.linalg.vector_norm(counts, dim=-1, keepdim=True).clamp(min=1e-6)


def tally(numbers: Tensor, kinds: int) -> Tensor:
    """Along the last axis, how often each of 1 to `kinds` occurs. Zero is padding."""
    counts = torch.zeros(*numbers.shape[:-1], 1 + kinds, device=numbers.device)
    return counts.scatter_add_(-1, numbers.long(), counts.new_ones(1).expand_as(numbers))[..., 1:]
