"""`word-cnn` and `word-cnn-gan`: classifiers of authors, whose last hidden layer is a text's style vector."""

from verification.methods.paper_settings import WordCnnGanSettings, WordCnnSettings
from verification.methods.token_network import TokenNetwork
from verification.monitor import Monitor
from verification.nets.lessons import Examples, Naming
from verification.nets.style_gan import GanNaming
from verification.nets.word_cnn import WordCnnEncoder


class WordCnn(TokenNetwork):
    settings: WordCnnSettings
    encoder: WordCnnEncoder

    def build(self) -> WordCnnEncoder:
        return WordCnnEncoder(self.settings, len(self.vocabulary), len(self.subwords), len(self.authors))

    def lesson(self, learning: Examples, validation: Examples | None, monitor: Monitor) -> Naming:
        self.start(self.encoder, learning, monitor)
        return super().lesson(learning, validation, monitor)


class WordCnnGan(WordCnn):
    settings: WordCnnGanSettings

    def lesson(self, learning: Examples, validation: Examples | None, monitor: Monitor) -> Naming:
        self.start(self.encoder, learning, monitor)
        return GanNaming(self.encoder, learning, validation, self.settings)
