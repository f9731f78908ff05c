"""`cgr-cnn`, `cgr-cnn-gan` and `cgr-svd`: a text as a chaos game image."""

import base64
import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from verification.errors import InputError
from verification.methods.network import Network
from verification.methods.paper_settings import CgrCnnGanSettings, CgrCnnSettings, CgrSvdSettings, ChaosSettings
from verification.monitor import Monitor
from verification.nets import training
from verification.nets.chaos import PIXELS, ChaosCnn, Committee, ImageNaming, draw
from verification.nets.dcgan import Dcgan
from verification.nets.lessons import Examples, Naming
from verification.nets.standardiser import Standardiser
from verification.nets.windows import Windows
from verification.storage import State
from verification.text.chaos import Alphabet, walks
from verification.text.passages import divide, spread
from verification.text.text import Text

_TEXTS_FOR_CLASSES = 500
_LEAST_COVERAGE, _AMPLE_COVERAGE = 0.5, 0.9
_MOST_IMAGES = 2000
_MOST_FOR_A_GAN, _GAN_BATCH = 128, 16
_AUTHORS_SHOWN = 5


class ChaosNetwork(Network):
    settings: ChaosSettings

    def prepare(self, texts: list[Text], monitor: Monitor) -> None:
        some, classes = spread(texts, _TEXTS_FOR_CLASSES), self.settings.classes
        self.alphabets = [Alphabet.derived(some, self.seed + number) for number in range(self.settings.alphabets)]
        coverage = Alphabet.english().coverage(some)
        if classes == "english" and coverage < _LEAST_COVERAGE:
            raise InputError(f"The English classes skip {1 - coverage:.0%} of these characters. Choose derived ones.")
        if classes == "english" or (classes == "automatic" and coverage >= _AMPLE_COVERAGE):
            self.alphabets[0] = Alphabet.english()

    def walks(self, texts: Sequence[Text]) -> list[Tensor]:
        return [torch.from_numpy(walks(self.alphabets, text)) for text in texts]

    def chunks(self, text: Text) -> list[Text]:
        return divide(text, min(len(text), math.ceil(len(text.string) / self.settings.chunk - 0.5))) or [text]

    def state(self) -> State:
        return super().state() | {"alphabets": list(map(vars, self.alphabets))}

    def restore(self, state: State) -> None:
        self.alphabets = [Alphabet(**each) for each in state["alphabets"]]
        super().restore(state)


class CgrCnn(ChaosNetwork):
    settings: CgrCnnSettings
    encoder: ChaosCnn

    @property
    def window(self) -> int:  # type: ignore[override]
        return self.settings.chunk

    def encode(self, texts: Sequence[Text]) -> list[Tensor]:
        return self.walks(texts)

    def build(self) -> ChaosCnn:
        return ChaosCnn(self.settings, len(self.authors))

    def lesson(self, learning: Examples, validation: Examples | None, monitor: Monitor) -> Naming:
        if self.encoder.standardiser:
            windows = Windows(spread(learning.texts, _MOST_IMAGES), self.window)
            self.encoder.standardiser.fit(windows.some(draw, _MOST_IMAGES))
        generated = self.generate(learning, monitor)
        shown = [
            {
                "author": number,
                "real": _grey(self.images_by(number, learning, 1)[0]),
                "generated": _grey(generated[number, 0]) if generated.numel() else None,
            }
            for number in range(min(_AUTHORS_SHOWN, len(self.authors)))
        ]
        monitor.report("images", shown)
        return ImageNaming(self.encoder, learning, validation, self.settings, generated)

    def images_by(self, author: int, learning: Examples, most: int) -> Tensor:
        own = [learning.texts[place] for place in (learning.labels == author).nonzero()[:, 0]]
        return Windows(spread(own, most), self.window).some(draw, most)

    def generate(self, learning: Examples, monitor: Monitor) -> Tensor:
        """More images for each author."""
        return torch.zeros(len(self.authors), 0, len(self.alphabets), PIXELS)


def _grey(image: Tensor) -> str:
    """The first alphabet's image, one byte for each pixel."""
    return base64.b64encode((image[0] * 255).byte().numpy().tobytes()).decode()


class CgrCnnGan(CgrCnn):
    settings: CgrCnnGanSettings

    def generate(self, learning: Examples, monitor: Monitor) -> Tensor:
        generated, epochs = [], self.settings.gan_epochs
        for author in range(len(self.authors)):
            gan = Dcgan(self.images_by(author, learning, _MOST_FOR_A_GAN), self.settings)
            stage = f"Training the GAN of author {author + 1} of {len(self.authors)}"
            training.train(
                gan, training.Course(epochs, _GAN_BATCH, self.seed, stage=stage, earlier=author * epochs), monitor
            )
            with torch.no_grad():
                generated.append(gan.generate(self.settings.gan_images))
        return torch.stack(generated)


class CgrSvd(ChaosNetwork):
    settings: CgrSvdSettings
    # A text is one row of coordinates for each chunk.
    window = 1

    def prepare(self, texts: list[Text], monitor: Monitor) -> None:
        super().prepare(texts, monitor)
        monitor.progress("Decomposing the images", 0, 1)
        images = Windows(self.walks(spread(texts, _MOST_IMAGES)), self.settings.chunk).some(draw, _MOST_IMAGES)
        self.standardiser = Standardiser(len(self.alphabets), PIXELS)
        self.standardiser.fit(images)
        rows = self.standardiser(images).flatten(1)
        # There are far fewer images than pixels, so the SVD goes by way of the images' products.
        squares, axes = torch.linalg.eigh((rows @ rows.T).double())
        kept = max(1, min(self.settings.components, int((squares > 1e-6 * squares[-1]).sum())))
        squares = squares[-kept:].clamp(min=1e-6)
        basis = rows.T @ (axes[:, -kept:] / (squares * squares.mean() / len(rows)).sqrt()).float()
        # Rounded now, so that a saved basis, at half the size, gives the very same scores.
        self.basis = basis.half().float()

    def encode(self, texts: Sequence[Text]) -> list[Tensor]:
        windows = Windows(self.walks(texts), self.settings.chunk)
        return windows.each(lambda some: self.standardiser(draw(some)).flatten(1) @ self.basis, 128)

    def build(self) -> Committee:
        return Committee(self.settings, self.basis.shape[1], len(self.authors))

    def state(self) -> State:
        own = {
            "basis": self.basis.numpy().astype(np.float16),
            "pixels": training.arrays(self.standardiser.state_dict()),
        }
        return super().state() | own

    def restore(self, state: State) -> None:
        self.basis, self.standardiser = (
            torch.tensor(state["basis"]).float(),
            Standardiser(self.settings.alphabets, PIXELS),
        )
        self.standardiser.load_state_dict(training.tensors(state["pixels"]))
        super().restore(state)
