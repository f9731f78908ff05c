"""Seconds for an epoch of every network, on the best device and on the CPU. It needs no Django, gensim or corpus.

python -m benchmarks.nets [TEXTS]
"""

import sys
import time
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import torch
from torch import Tensor, nn

from benchmarks.tables import header, row
from verification.methods import paper_settings as settings
from verification.monitor import SILENT
from verification.nets import training
from verification.nets.bert import BertTwin, Reader
from verification.nets.chaos import SIDE, ChaosCnn, Committee, ImageNaming, draw
from verification.nets.dcgan import Dcgan
from verification.nets.lessons import Examples, Naming, Pairing
from verification.nets.siamese import WordTwin
from verification.nets.style_gan import GanNaming
from verification.nets.windows import Windows
from verification.nets.word_cnn import WordCnnEncoder

AUTHORS, SYMBOLS = 3, 300
_EPOCHS = 3


def examples(count: int, rows: int, columns: int, symbols: int = SYMBOLS) -> tuple[Examples, Examples]:
    """To learn from and to validate on. Each author draws from their own half of the symbols."""
    torch.manual_seed(0)
    labels = torch.arange(count) % AUTHORS
    texts = [torch.randint(2, symbols // 2, (rows, columns)) + symbols // 4 * label for label in labels]
    held = count // 4
    return Examples(texts[held:], labels[held:], rows), Examples(texts[:held], labels[:held], rows)


def _word_cnn(lesson: type[Naming], chosen: settings.WordCnnSettings, count: int) -> Naming:
    sets = examples(count, chosen.window, 17)
    return lesson(WordCnnEncoder(chosen, SYMBOLS, SYMBOLS, AUTHORS), *sets, chosen)


def _siamese(chosen: settings.SiameseWordSettings, count: int) -> Naming:
    sets = examples(count, chosen.window, 17)
    return Pairing(WordTwin(chosen, SYMBOLS, SYMBOLS, AUTHORS), *sets, chosen)


class _Transformer(nn.Module):
    """One layer with a Hugging Face encoder's signature, which a bare machine lacks."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.pieces = nn.Embedding(SYMBOLS, width)
        self.layer = nn.TransformerEncoderLayer(width, 2, 4 * width, batch_first=True)

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> Any:
        states = self.layer(self.pieces(input_ids), src_key_padding_mask=~attention_mask)
        return SimpleNamespace(last_hidden_state=states)


def _bert(count: int) -> Naming:
    chosen = settings.SiameseBertSettings.model_validate({"tuning": "fine-tuned"})
    learning, validation = (
        Examples([text[:, 0] for text in each.texts], each.labels, chosen.window)
        for each in examples(count, chosen.window, 1)
    )
    return Pairing(BertTwin(chosen, Reader(_Transformer(64), [0], [1], 0), 64, AUTHORS), learning, validation, chosen)


def _cgr_cnn(count: int) -> Naming:
    chosen = settings.CgrCnnSettings.model_validate({})
    learning, validation = examples(count, chosen.chunk, 2 * chosen.alphabets, SIDE**2)
    encoder = ChaosCnn(chosen, AUTHORS)
    assert encoder.standardiser
    encoder.standardiser.fit(Windows(learning.texts, chosen.chunk).some(draw, count))
    generated = draw(torch.stack(learning.texts[: 2 * AUTHORS]))[learning.labels[: 2 * AUTHORS].argsort()]
    return ImageNaming(encoder, learning, validation, chosen, generated.unflatten(0, (AUTHORS, 2)))


def _dcgan(count: int) -> Dcgan:
    chosen = settings.CgrCnnGanSettings.model_validate({})
    return Dcgan(draw(torch.stack(examples(count, chosen.chunk, 2 * chosen.alphabets, SIDE**2)[0].texts)), chosen)


def _cgr_svd(count: int) -> Naming:
    chosen = settings.CgrSvdSettings.model_validate({})
    learning, validation = (
        Examples([(text / SYMBOLS - 0.5) * 4 for text in each.texts], each.labels, 1)
        for each in examples(count, 1, chosen.components)
    )
    return Naming(Committee(chosen, chosen.components, AUTHORS), learning, validation, chosen)


LESSONS: dict[str, Callable[[int], training.Lesson]] = {
    "word-cnn": lambda count: _word_cnn(Naming, settings.WordCnnSettings.model_validate({}), count),
    "word-cnn-gan": lambda count: _word_cnn(GanNaming, settings.WordCnnGanSettings.model_validate({}), count),
    "siamese-lstm": lambda count: _siamese(settings.SiameseLstmSettings.model_validate({}), count),
    "siamese-cnn": lambda count: _siamese(settings.SiameseCnnSettings.model_validate({}), count),
    "siamese-cnn-lstm": lambda count: _siamese(settings.SiameseCnnLstmSettings.model_validate({}), count),
    "siamese-bert": _bert,
    "cgr-cnn": _cgr_cnn,
    "dcgan": _dcgan,
    "cgr-svd": _cgr_svd,
}


def _seconds(name: str, count: int, device: torch.device) -> str:
    with patch.object(training, "best_device", lambda: device):
        training.train(LESSONS[name](48), training.Course(1, 32, 0), SILENT)
        lesson, started = LESSONS[name](count), time.perf_counter()
        training.train(lesson, training.Course(_EPOCHS, 32, 0, _EPOCHS), SILENT)
    return f"{(time.perf_counter() - started) / _EPOCHS:.2f}"


def main(count: str = "2000") -> None:
    devices = list(dict.fromkeys([torch.device("cpu"), training.best_device()]))
    header("Network", *(f"Seconds on {device.type.upper()}" for device in devices))
    for name in LESSONS:
        row(name, *(_seconds(name, int(count), device) for device in devices))


if __name__ == "__main__":
    main(*sys.argv[1:])
