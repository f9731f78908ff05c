"""`word-cnn`: a classifier of authors, whose last hidden layer is a text's style vector."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from verification.errors import InputError
from verification.evaluation.splits import hold_out
from verification.methods.model import Classifier, Floats, Pairs
from verification.methods.settings import WordCnnSettings
from verification.monitor import Monitor
from verification.nets import training
from verification.nets.word_cnn import CHARACTERS, SPELLING, UNKNOWN, WordCnnNetwork
from verification.storage import State
from verification.text.passages import Passage, by_author
from verification.text.text import Text
from verification.text.tokens import commonest, positions

_MOST_WORDS = 30_000
_VALIDATION_SHARE = 0.1
_WINDOWS_AT_ONCE = 512
# With fewer in an epoch, batch norm's statistics lag behind the weights and validation is noise.
_FEWEST_STEPS = 20


class WordCnn(Classifier):
    settings: WordCnnSettings

    def fit(self, passages: Sequence[Passage], monitor: Monitor) -> None:
        self.authors = list(by_author(passages))
        learning, validation = hold_out(passages, _VALIDATION_SHARE, self.seed)
        if not validation:
            raise InputError("There is too little text to keep any for validation. Add documents for each author.")
        monitor.progress("Learning word vectors", 0, 1)
        self.vocabulary = commonest([passage.text.tokens.lowered for passage in learning], _MOST_WORDS)
        encoded = [self._encode(passage.text) for passage in learning]
        torch.manual_seed(self.seed)
        self.network = self._network()
        self._start_from_word2vec(encoded)
        labels = self._labels(learning)
        held = [self._encode(passage.text) for passage in validation]
        training.train(
            self.network,
            lambda: self._batches(encoded, labels),
            lambda: (self._logits(held), self._labels(validation)),
            self.authors,
            self.settings,
            monitor,
        )
        self.centre = self._styles(encoded).mean(0)

    def scores(self, pairs: Pairs) -> Floats:
        styles = functional.normalize(self._styles([self._encode(text) for text in pairs.texts]) - self.centre)
        known = functional.normalize(torch.from_numpy(pairs.averaging() @ styles.numpy()))
        return (known[pairs.known] * styles[pairs.questioned]).sum(1, keepdim=True).numpy()

    def shares(self, texts: Sequence[Text]) -> Floats:
        return self._logits([self._encode(text) for text in texts]).softmax(1).numpy()

    def state(self) -> State:
        weights = {name: tensor.numpy() for name, tensor in self.network.state_dict().items()}
        return {"authors": self.authors, "vocabulary": self.vocabulary, "centre": self.centre.numpy(), "net": weights}

    def restore(self, state: State) -> None:
        self.authors, self.vocabulary = state["authors"], state["vocabulary"]
        self.centre = torch.tensor(state["centre"])
        self.network = self._network()
        self.network.load_state_dict({name: torch.tensor(array) for name, array in state["net"].items()})

    def _network(self) -> WordCnnNetwork:
        return WordCnnNetwork(self.settings, len(self.vocabulary) + UNKNOWN + 1, len(self.authors))

    def _labels(self, passages: Sequence[Passage]) -> Tensor:
        numbers = {author: number for number, author in enumerate(self.authors)}
        return torch.tensor([numbers[passage.author] for passage in passages])

    def _encode(self, text: Text) -> Tensor:
        tokens = text.tokens
        if not len(tokens):
            return torch.zeros(1, 1 + len(SPELLING), dtype=torch.int32)
        starts, ends, offsets = tokens.starts[:, None], tokens.ends[:, None], np.array(SPELLING)
        places = np.where(offsets < 0, ends, starts) + offsets
        characters = (
            (text.points.take(places, mode="clip") % (CHARACTERS - 1) + 1) * (starts <= places) * (places < ends)
        )
        words = positions(self.vocabulary, tokens.lowered) + UNKNOWN + 1
        return torch.from_numpy(np.column_stack([words, characters]).astype(np.int32))

    def _start_from_word2vec(self, encoded: list[Tensor]) -> None:
        from gensim.models import Word2Vec

        sentences = [tokens[:, 0].tolist() for tokens in encoded]
        # One worker, because several would make the vectors differ from run to run.
        vectors = Word2Vec(
            sentences, vector_size=self.settings.word_dimensions, min_count=1, seed=self.seed, workers=1
        ).wv
        centred = torch.tensor(vectors.vectors - vectors.vectors.mean(0))
        with torch.no_grad():
            self.network.words.weight[vectors.index_to_key] = functional.normalize(centred)
            self.network.characters.weight *= 0.1

    def _batches(self, encoded: list[Tensor], labels: Tensor) -> Iterator[training.Batch]:
        """Windows at fresh random places, equally many for each author, so that the largest author cannot win."""
        window, lengths = self.settings.window, torch.tensor([len(tokens) for tokens in encoded])
        chances = lengths / torch.bincount(labels, lengths)[labels]
        steps = max(_FEWEST_STEPS, int(lengths.clamp(min=window).sum()) // window // self.settings.batch_size)
        chosen = torch.multinomial(chances, steps * self.settings.batch_size, replacement=True)
        starts = (torch.rand(len(chosen)) * (lengths[chosen] - window + 1).clamp(min=1)).long()
        for rows, places in zip(chosen.view(steps, -1), starts.view(steps, -1), strict=True):
            windows = [encoded[row][at : at + window] for row, at in zip(rows.tolist(), places.tolist(), strict=True)]
            yield pad_sequence(windows, batch_first=True), labels[rows]

    def _styles(self, encoded: list[Tensor]) -> Tensor:
        """A text's style is the mean of its windows', because the largest of many activations grows with length."""
        parts = [tokens.tensor_split(max(1, round(len(tokens) / self.settings.window))) for tokens in encoded]
        windows = [window for each in parts for window in each]
        device = self.network.words.weight.device
        self.network.eval()
        with torch.no_grad():
            styles = [
                self.network.style(pad_sequence(windows[at : at + _WINDOWS_AT_ONCE], batch_first=True).to(device))
                for at in range(0, len(windows), _WINDOWS_AT_ONCE)
            ]
        return torch.stack([each.mean(0) for each in torch.cat(styles).cpu().split([len(each) for each in parts])])

    def _logits(self, encoded: list[Tensor]) -> Tensor:
        with torch.no_grad():
            return self.network.output(self._styles(encoded).to(self.network.words.weight.device)).cpu()
