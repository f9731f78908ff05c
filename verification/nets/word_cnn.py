import torch
from torch import Tensor, nn

from verification.methods.paper_settings import WordCnnSettings
from verification.nets.embedding import SUBWORD_DIMENSIONS, Convolution, Subwords, TokenEmbedding, pooled
from verification.nets.lessons import Encoder

_DENSE = 128
# Beside the subwords, the convolutions are the surer of themselves and the less often right.
_CONVOLVED_WEIGHT = 0.3


class WordCnnEncoder(Encoder):
    def __init__(self, settings: WordCnnSettings, words: int, subwords: int, authors: int) -> None:
        super().__init__()
        self.width = _DENSE
        self.bag = settings.reads == "bag-of-words"
        self.embedding = TokenEmbedding(settings, words)
        filters = settings.filters + settings.single_filters
        widths = [self.embedding.width] + [filters] * (settings.convolution_layers - 1)
        self.convolutions = nn.ModuleList(Convolution(settings, width) for width in widths)
        self.norms = nn.ModuleList(nn.BatchNorm1d(filters) for _ in widths)
        self.pooled_width = filters * (2 if settings.pooling == "max-and-mean" else 1)
        dense: list[nn.Module] = []
        for width in [self.pooled_width] + [self.width] * (settings.dense_layers - 1):
            dense += [nn.ReLU(), nn.Dropout(settings.dropout), nn.Linear(width, self.width)]
        self.dense = nn.Sequential(*dense[1:])
        self.subwords = Subwords(subwords) if subwords else None
        self.width += SUBWORD_DIMENSIONS * bool(subwords)
        self.output = nn.Linear(self.width, authors)

    def forward(self, tokens: Tensor) -> Tensor:
        features, present = self.embedding(tokens)
        if self.bag:
            # The word counts times the embeddings: one position, which knows nothing of order.
            features, present = features.sum(1, True) / present.sum(1, True).clamp(min=1).sqrt(), present[:, :1]
        for convolution, norm in zip(self.convolutions, self.norms, strict=True):
            features = convolution(features)
            features = norm(features.flatten(0, 1)).view_as(features).relu() * present
        wide = pooled(features, present)[:, : self.pooled_width]
        if not self.subwords:
            return torch.cat([wide, self.dense(wide)], 1)
        common, direct = self.subwords(tokens)
        return torch.cat([common, wide, self.dense(wide), direct], 1)

    def logits(self, style: Tensor) -> Tensor:
        return self._weighed(style, _CONVOLVED_WEIGHT if self.subwords else 1, 1)

    def _weighed(self, style: Tensor, convolved: float, direct: float) -> Tensor:
        return self.output(torch.cat([style[:, :_DENSE].relu() * convolved, style[:, _DENSE:] * direct], 1))

    def loss(self, style: Tensor, logits: Tensor, labels: Tensor, smoothing: float) -> Tensor:
        if not self.subwords:
            return super().loss(style, logits, labels, smoothing)
        # Each half must name the author alone, or the quicker to learn its texts by heart would idle the other.
        halves = torch.cat([self._weighed(style, 1, 0), self._weighed(style, 0, 1)])
        return super().loss(style, halves, labels.repeat(2), smoothing)
