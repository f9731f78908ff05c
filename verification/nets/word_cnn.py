import torch
from torch import Tensor, nn
from torch.nn import functional

from verification.methods.settings import WordCnnSettings

PADDING = 0
UNKNOWN = 1
# A token is spelled by its first and last characters, which hold its case, its stem and its ending.
SPELLING = (0, 1, 2, -3, -2, -1)
CHARACTERS = 1024
_CHARACTER_DIMENSIONS = 8


class WordCnnNetwork(nn.Module):
    """Takes (batch, tokens, 1 + spelling): each token's word number, then its character numbers."""

    def __init__(self, settings: WordCnnSettings, words: int, authors: int) -> None:
        super().__init__()
        self.word_dropout = settings.dropout
        self.words = nn.Embedding(words, settings.word_dimensions, padding_idx=PADDING)
        self.characters = nn.Embedding(CHARACTERS, _CHARACTER_DIMENSIONS, padding_idx=PADDING)
        widths = [settings.word_dimensions + len(SPELLING) * _CHARACTER_DIMENSIONS]
        widths += [settings.filters] * (settings.convolution_layers - 1)
        self.convolutions = nn.ModuleList(
            nn.Sequential(
                nn.Conv1d(width, settings.filters, settings.kernel_size, padding=settings.kernel_size // 2),
                nn.BatchNorm1d(settings.filters),
                nn.ReLU(),
            )
            for width in widths
        )
        dense: list[nn.Module] = []
        for width in [2 * settings.filters] + [settings.filters] * (settings.dense_layers - 1):
            dense += [nn.ReLU(), nn.Dropout(settings.dropout), nn.Linear(width, settings.filters)]
        self.dense = nn.Sequential(*dense[1:])
        self.output = nn.Sequential(nn.ReLU(), nn.Linear(settings.filters, authors))

    def style(self, tokens: Tensor) -> Tensor:
        words = tokens[..., 0]
        present = (words != PADDING).unsqueeze(1)
        if self.training:
            # Hiding words makes the network learn habits, which every window shows, before topics.
            hidden = torch.rand(words.shape, device=words.device) < self.word_dropout
            words = words.masked_fill(hidden & present[:, 0], UNKNOWN)
        features = torch.cat([self.words(words), self.characters(tokens[..., 1:]).flatten(2)], 2).transpose(1, 2)
        for convolution in self.convolutions:
            # Masked after each layer, so that a text's padding, and so its batch, changes nothing.
            features = convolution(features)[..., : words.shape[1]] * present
        peaks = functional.adaptive_max_pool1d(features, 1)[..., 0]
        return self.dense(torch.cat([peaks, features.sum(2) / present.sum(2).clamp(min=1)], 1))

    def forward(self, tokens: Tensor) -> Tensor:
        return self.output(self.style(tokens))
