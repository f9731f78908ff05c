"""Tokens as vectors. A token is its word's number, then the numbers of its characters and of its subwords."""

import torch
from torch import Tensor, nn

from verification.methods.paper_settings import ConvolutionSettings, TokenSettings
from verification.nets.standardiser import Standardiser, tally
from verification.nets.windows import PADDING

UNKNOWN = 1
# A token is spelled by its first and last characters, which hold its case, its stem and its ending.
SPELLING = (0, 1, 2, -3, -2, -1)
CHARACTERS = 1024
_CHARACTER_DIMENSIONS = 8
SUBWORD_DIMENSIONS = 32
# These have the lowest numbers.
COMMON_SUBWORDS = 600
_GAIN = 4


class TokenEmbedding(nn.Module):
    def __init__(self, settings: TokenSettings, words: int) -> None:
        super().__init__()
        self.word_dropout = settings.word_dropout
        self.words = nn.Embedding(words + UNKNOWN + 1, settings.word_dimensions, padding_idx=PADDING)
        self.spelled = len(SPELLING) if settings.reads == "words-and-characters" else 0
        self.characters = nn.Embedding(CHARACTERS, _CHARACTER_DIMENSIONS, padding_idx=PADDING)
        self.width = settings.word_dimensions + self.spelled * _CHARACTER_DIMENSIONS
        with torch.no_grad():
            self.words.weight *= settings.word_dimensions**-0.5
            self.characters.weight *= 0.1

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """(batch, tokens, width), and whether each token is there at all."""
        tokens = tokens[..., : 1 + self.spelled].long()
        words = tokens[..., 0]
        present = words != PADDING
        if self.training:
            # Hiding words makes the network learn habits, which every window shows, before topics.
            hidden = torch.rand(words.shape, device=words.device) < self.word_dropout
            words = words.masked_fill(hidden & present, UNKNOWN)
        characters = self.characters(tokens[..., 1:]).flatten(2)
        return torch.cat([self.words(words), characters], 2), present[..., None]


class Subwords(nn.Module):
    """A linear layer on the counts of a window's subwords. It learns from far less text than a convolution needs."""

    def __init__(self, subwords: int) -> None:
        super().__init__()
        self.standardiser = Standardiser(subwords)
        self.dense = nn.Linear(subwords, SUBWORD_DIMENSIONS, bias=False)
        nn.init.normal_(self.dense.weight, std=0.001)

    def counts(self, tokens: Tensor) -> Tensor:
        return tally(tokens[..., 1 + len(SPELLING) :].flatten(1), self.dense.in_features).sqrt()

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """The commonest subwords' rates, which tell strangers apart too, and what the layer makes of all."""
        rates = self.standardiser(self.counts(tokens))
        # Scaled down, since every one of its many weights takes a full step.
        return rates[:, :COMMON_SUBWORDS], self.dense(rates) * (_GAIN / self.dense.in_features**0.5)


def pooled(features: Tensor, present: Tensor) -> Tensor:
    """Each feature's peak and mean over the tokens. Padding must be zero, so that a text's batch changes nothing."""
    return torch.cat([features.max(1).values, features.sum(1) / present.sum(1).clamp(min=1)], 1)


class Convolution(nn.Module):
    """Conv1d over (batch, tokens, features), as matrix products. Any length then runs at full speed."""

    def __init__(self, settings: ConvolutionSettings, inputs: int) -> None:
        super().__init__()
        self.kernel_size, self.width = settings.kernel_size, settings.filters + settings.single_filters
        self.filters = nn.Linear(inputs * self.kernel_size, settings.filters)
        self.singles = nn.Linear(inputs, settings.single_filters) if settings.single_filters else None

    def forward(self, features: Tensor) -> Tensor:
        padded = nn.functional.pad(features, (0, 0, self.kernel_size // 2, (self.kernel_size - 1) // 2))
        shifted = [padded[:, shift : shift + features.shape[1]] for shift in range(self.kernel_size)]
        found = self.filters(torch.cat(shifted, 2))
        return torch.cat([found, self.singles(features)], 2) if self.singles else found
