"""`siamese-lstm`, `siamese-cnn` and `siamese-cnn-lstm`. Their settings decide which layers there are."""

from verification.methods.paper_settings import SiameseWordSettings
from verification.methods.token_network import TokenNetwork
from verification.monitor import Monitor
from verification.nets.lessons import Examples, Pairing
from verification.nets.siamese import WordTwin


class Siamese(TokenNetwork):
    settings: SiameseWordSettings
    encoder: WordTwin
    manhattan = True

    def build(self) -> WordTwin:
        return WordTwin(self.settings, len(self.vocabulary), len(self.subwords), len(self.authors))

    def lesson(self, learning: Examples, validation: Examples | None, monitor: Monitor) -> Pairing:
        self.start(self.encoder, learning, monitor)
        return Pairing(self.encoder, learning, validation, self.settings)
