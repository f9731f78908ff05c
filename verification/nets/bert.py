"""A Siamese encoder over a pretrained transformer."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from verification.methods.paper_settings import SiameseBertSettings
from verification.nets.lessons import Twin
from verification.nets.windows import PADDING


class Reader(nn.Module):
    """A window of piece numbers, each one above the tokenizer's, as the mean of the transformer's states."""

    def __init__(self, transformer: nn.Module, opening: Sequence[int], closing: Sequence[int], filler: int) -> None:
        super().__init__()
        self.transformer, self.opening, self.closing, self.filler = transformer, opening, closing, filler

    def forward(self, pieces: Tensor) -> Tensor:
        pieces = pieces.long()
        ends = (pieces != PADDING).sum(1) + len(self.opening)
        ids = nn.functional.pad(pieces, (len(self.opening), len(self.closing))) - 1
        ids[:, : len(self.opening)] = ids.new_tensor(self.opening)
        for shift, mark in enumerate(self.closing):
            ids[torch.arange(len(ids)), ends + shift] = mark
        present = ids >= 0
        states = self.transformer(input_ids=ids.where(present, self.filler), attention_mask=present).last_hidden_state
        return (states * present[..., None]).sum(1) / present.sum(1, True).clamp(min=1)


class BertTwin(Twin):
    """Frozen, it takes what its reader has already made of each window, one vector in place of the pieces."""

    def __init__(self, settings: SiameseBertSettings, reader: Reader | None, width: int, authors: int) -> None:
        super().__init__(settings.style_size, authors)
        self.reader, self.reader_rate = reader, settings.encoder_learning_rate
        self.at_once = 32 if reader else 4096
        self.norm = nn.BatchNorm1d(width, affine=False) if reader is None else nn.LayerNorm(width)
        self.dense = nn.Sequential(
            nn.Dropout(settings.dropout / 2),
            nn.Linear(width, 512),
            nn.ReLU(),
            nn.Dropout(settings.dropout),
            last := nn.Linear(512, self.width),
        )
        if settings.loss == "squared":
            # That loss has no gradient for pairs that start far apart.
            last.weight.data *= 0.2

    def forward(self, windows: Tensor) -> Tensor:
        wide = self.norm(self.reader(windows) if self.reader else windows[:, 0])
        return torch.cat([wide, self.dense(wide)], 1)

    def groups(self, learning_rate: float) -> list[dict[str, object]]:
        own = [each for name, each in self.named_parameters() if not name.startswith("reader.")]
        tuned = [{"params": list(self.reader.parameters()), "lr": self.reader_rate}] if self.reader else []
        return [{"params": own, "lr": learning_rate}, *tuned]
