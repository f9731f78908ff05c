"""A network that reads tokens."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from verification.errors import InputError
from verification.methods import word_vectors
from verification.methods.model import Indices
from verification.methods.network import Network
from verification.methods.paper_settings import TokenSettings
from verification.monitor import Monitor
from verification.nets.embedding import CHARACTERS, COMMON_SUBWORDS, SPELLING, UNKNOWN
from verification.nets.lessons import Examples
from verification.nets.siamese import WordTwin
from verification.nets.windows import PADDING, Windows
from verification.nets.word_cnn import WordCnnEncoder
from verification.storage import State
from verification.text import ngrams
from verification.text.cleaning import clean
from verification.text.passages import spread
from verification.text.text import Text, spell
from verification.text.tokens import Hashes, commonest, mix, positions

# So that every number fits in 16 bits.
_MOST_WORDS = 30_000
_TEXTS_FOR_SUBWORDS, _WINDOWS_FOR_RATES = 20_000, 3000
# Each length of subword, with its places from a token's start and from its end. They reach into the gaps around it.
_SUBWORDS = {2: ((0,), (-2,)), 3: ((-1, 1), (-2, -1)), 4: ((0,), (-4,))}


def _subwords(text: Text) -> Hashes:
    """One row for each token: itself, its pair with the one before, and runs of characters."""
    tokens, margin = text.tokens, max(_SUBWORDS)
    runs = list(ngrams.rolling(np.pad(text.points.astype(np.uint64), margin, constant_values=ord(" ")), margin))
    columns = [tokens.exact, mix(tokens.lowered) + np.append(np.uint64(0), tokens.lowered)[:-1]]
    for length, sides in _SUBWORDS.items():
        for edges, shifts in zip((tokens.starts, tokens.ends), sides, strict=True):
            columns += [runs[length - 1][edges + margin + shift] for shift in shifts]
    return np.column_stack(columns)


class TokenNetwork(Network):
    settings: TokenSettings
    vectors_file: Path | None = None

    @property
    def window(self) -> int:  # type: ignore[override]
        return self.settings.window

    def prepare(self, texts: list[Text], monitor: Monitor) -> None:
        texts = [clean(text, self.settings.cleaning) for text in texts]
        self.vocabulary = commonest([text.tokens.lowered for text in texts], _MOST_WORDS)
        if not len(self.vocabulary):
            raise InputError("No two of the texts share a word, once they are cleaned. There is nothing to learn from.")
        some = [_subwords(text).ravel() for text in spread(texts, _TEXTS_FOR_SUBWORDS)]
        self.subwords = commonest(some, self.settings.subwords)
        self.rare = ~np.isin(self.subwords, commonest(some, COMMON_SUBWORDS))
        self.words = [""] * (UNKNOWN + 1) + spell(self.vocabulary, texts)

    def encode(self, texts: Sequence[Text]) -> list[Tensor]:
        # The last is for a subword that is not in the list.
        numbers = np.append(self.rare.argsort(kind="stable").argsort() + 1, PADDING)
        return [self._encode(clean(text, self.settings.cleaning), numbers) for text in texts]

    def _encode(self, text: Text, numbers: Indices) -> Tensor:
        tokens = text.tokens
        starts, ends, offsets = tokens.starts[:, None], tokens.ends[:, None], np.array(SPELLING)
        places = np.where(offsets < 0, ends, starts) + offsets
        inside = (starts <= places) & (places < ends)
        characters = (text.points.take(places, mode="clip") % (CHARACTERS - 1) + 1) * inside
        words = positions(self.vocabulary, tokens.lowered) + UNKNOWN + 1
        subwords = [numbers[positions(self.subwords, _subwords(text))]] if len(self.subwords) else []
        return torch.from_numpy(np.column_stack([words, characters, *subwords]).astype(np.int16))

    def start(self, encoder: WordCnnEncoder | WordTwin, learning: Examples, monitor: Monitor) -> None:
        """Give the subwords their usual rates, and the words their first vectors."""
        if encoder.subwords:
            windows = Windows(spread(learning.texts, _WINDOWS_FOR_RATES), self.window)
            encoder.subwords.standardiser.fit(windows.some(encoder.subwords.counts, _WINDOWS_FOR_RATES))
        method, size = self.settings.vectors, self.settings.word_dimensions
        if self.vectors_file:
            numbers, rows = word_vectors.read(self.vectors_file, self.words, size)
        elif method != "random":
            texts = [tokens[:, 0] for tokens in learning.texts]
            numbers, rows = word_vectors.learn(method, texts, self.words, size, self.seed, monitor)
        else:
            return
        with torch.no_grad():
            encoder.embedding.words.weight[numbers] = torch.from_numpy(rows)

    def state(self) -> State:
        return super().state() | {"vocabulary": self.vocabulary, "subwords": self.subwords, "rare": self.rare}

    def restore(self, state: State) -> None:
        self.vocabulary, self.subwords, self.rare = state["vocabulary"], state["subwords"], state["rare"]
        super().restore(state)
