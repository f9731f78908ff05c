"""Encoded texts, and the windows of them that a network reads."""

import math
from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn

PADDING = 0
# With fewer in an epoch, batch norm's statistics lag behind the weights and validation is noise.
_FEWEST_STEPS = 12


class Windows(nn.Module):
    """All the texts' rows in one tensor, which moves to the device once. A place is (text, first row, rows)."""

    rows: Tensor

    def __init__(self, texts: Sequence[Tensor], width: int) -> None:
        super().__init__()
        self.width = width
        self.lengths = torch.tensor([len(text) for text in texts])
        self.starts = self.lengths.cumsum(0) - self.lengths
        padding = texts[0].new_full((1, *texts[0].shape[1:]), PADDING)
        self.register_buffer("rows", torch.cat([*texts, padding]), persistent=False)

    def __len__(self) -> int:
        return len(self.lengths)

    def take(self, places: Tensor) -> Tensor:
        """The windows, padded to the longest of them. An empty text gets one row of padding."""
        steps = torch.arange(max(1, int(places[:, 2].max())), device=self.rows.device)
        places = places.to(self.rows.device)
        numbers = torch.where(steps < places[:, 2:], places[:, 1:2] + steps, len(self.rows) - 1)
        return self.rows.index_select(0, numbers.flatten()).unflatten(0, numbers.shape)

    def tiles(self) -> Tensor:
        """Places that cover each text once, in equal parts of about `width`."""
        counts = (self.lengths / self.width).round().long().clamp(min=1)
        texts = torch.repeat_interleave(counts)
        parts = torch.arange(len(texts)) - (counts.cumsum(0) - counts)[texts]
        first, last = (self.lengths[texts] * (parts + edge) // counts[texts] for edge in (0, 1))
        return torch.stack([texts, self.starts[texts] + first, last - first], 1)

    def shuffled(self, size: int) -> Sequence[Tensor]:
        """Batches that hold each tile once."""
        tiles = self.tiles()
        return tiles[torch.randperm(len(tiles))].tensor_split(max(1, round(len(tiles) / size)))

    def balanced(self, size: int, labels: Tensor, crop: float, most: int) -> Sequence[Tensor]:
        """Batches of windows at fresh places, equally many for each author, so that the largest cannot win."""
        amounts = self.lengths.clamp(min=self.width).double()
        count = size * max(_FEWEST_STEPS, min(most, int(amounts.sum()) // self.width) // size)
        edges = (amounts / torch.bincount(labels, amounts)[labels]).cumsum(0)
        # Evenly spaced draws, so that an epoch misses few texts.
        texts = torch.searchsorted(edges / edges[-1], (torch.randperm(count).double() + torch.rand(1)) / count)
        lengths = (self.lengths[texts].clamp(max=self.width) * (1 - crop * torch.rand(count))).ceil().long()
        starts = (torch.rand(count) * (self.lengths[texts] - lengths + 1)).long()
        return torch.stack([texts, self.starts[texts] + starts, lengths], 1).split(size)

    def read(self, network: Callable[[Tensor], Tensor], places: Tensor, at_once: int) -> Tensor:
        """The network's row for each place. Windows of like length go together, so that little is padding."""
        order = places[:, 2].argsort(stable=True)
        buckets = order.tensor_split(math.ceil(len(order) / at_once))
        return torch.cat([network(self.take(places[some])) for some in buckets])[order.argsort()]

    def some(self, network: Callable[[Tensor], Tensor], most: int) -> Tensor:
        """The network's rows for tiles taken at random."""
        tiles = self.tiles()
        return self.read(network, tiles[torch.randperm(len(tiles))[:most]], 64)

    @torch.no_grad()
    def each(self, network: Callable[[Tensor], Tensor], at_once: int) -> list[Tensor]:
        """For each text, the rows of its tiles."""
        tiles = self.tiles()
        return list(self.read(network, tiles, at_once).cpu().split(torch.bincount(tiles[:, 0]).tolist()))

    @torch.no_grad()
    def means(self, network: Callable[[Tensor], Tensor], at_once: int) -> Tensor:
        """For each text the mean of its tiles' rows, because the largest of many activations grows with length."""
        tiles = self.tiles()
        rows, counts = self.read(network, tiles, at_once).float(), torch.bincount(tiles[:, 0])
        sums = rows.new_zeros(len(self), rows.shape[1]).index_add_(0, tiles[:, 0].to(rows.device), rows)
        return sums / counts[:, None].to(rows.device)
