"""The Siamese encoders over word vectors: a convolution, an LSTM, or one after the other."""

import torch
from torch import Tensor, nn

from verification.methods.paper_settings import SiameseCnnSettings, SiameseLstmSettings, SiameseWordSettings
from verification.nets.embedding import SUBWORD_DIMENSIONS, Convolution, Subwords, TokenEmbedding, pooled
from verification.nets.lessons import Twin


class WordTwin(Twin):
    def __init__(self, settings: SiameseWordSettings, words: int, subwords: int, authors: int) -> None:
        embedding, convolution, lstm = TokenEmbedding(settings, words), None, None
        width = embedding.width
        if isinstance(settings, SiameseCnnSettings):
            convolution, width = Convolution(settings, width), settings.filters
        pooled_width = 2 * convolution.width if convolution else 0
        if isinstance(settings, SiameseLstmSettings):
            lstm, width = nn.LSTM(width, settings.units, batch_first=True), settings.units
            pooled_width += 2 * width
        super().__init__(settings.style_size or width, authors)
        self.embedding, self.convolution, self.lstm = embedding, convolution, lstm
        self.dropout = nn.Dropout(settings.dropout)
        self.subwords = Subwords(subwords) if subwords else None
        self.mixer = nn.Linear(SUBWORD_DIMENSIONS, self.width, bias=False)
        self.dense = nn.Linear(pooled_width, self.width) if settings.style_size else None

    def forward(self, tokens: Tensor) -> Tensor:
        features, present = self.embedding(tokens)
        layers = []
        if self.convolution:
            features = self.convolution(features).relu() * present
            layers.append(pooled(features, present))
            features = features[..., : self.convolution.filters.out_features]
            last = layers[0][:, : features.shape[2]]
        if self.lstm:
            states = self.lstm(features)[0]
            last = states[torch.arange(len(states)), (present.sum((1, 2)) - 1).clamp(min=0)]
            layers.append(torch.cat([last, (states * present).sum(1) / present.sum(1).clamp(min=1)], 1))
        wide = torch.cat(layers, 1)
        style = self.dense(self.dropout(wide)) if self.dense else last
        if not self.subwords:
            return torch.cat([wide, style], 1)
        common, direct = self.subwords(tokens)
        return torch.cat([common, wide, style + self.mixer(direct)], 1)
