"""`siamese-bert`. The saved model holds its encoder and tokenizer, so it opens with no download."""

import json
from collections.abc import Sequence
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer
from torch import Tensor

from verification.errors import InputError
from verification.methods.network import Network
from verification.methods.paper_settings import SiameseBertSettings
from verification.monitor import Monitor
from verification.nets import training
from verification.nets.bert import BertTwin, Reader
from verification.nets.lessons import Examples, Pairing
from verification.nets.windows import Windows
from verification.storage import State
from verification.text.cleaning import clean
from verification.text.text import Text

_AT_ONCE = 32
# Nothing that an encoder names is run or unpickled.
_SAFE: dict[str, Any] = {"trust_remote_code": False, "attn_implementation": "eager", "dtype": torch.float32}

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


class SiameseBert(Network):
    settings: SiameseBertSettings
    encoder: BertTwin
    manhattan = True
    # Where a frozen encoder reads. A saved model stays on the CPU, and leaves the GPUs to training.
    device = torch.device("cpu")

    def prepare(self, texts: list[Text], monitor: Monitor) -> None:
        if not (name := self.settings.encoder.strip()):
            raise InputError("siamese-bert needs an encoder: set `encoder` to a Hugging Face name, or to a folder.")
        monitor.progress("Loading the encoder", 0, 1)
        self.device = training.best_device()
        try:
            config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
            config.num_hidden_layers = min(config.num_hidden_layers, self.settings.layers)
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False).backend_tokenizer
            transformer = transformers.AutoModel.from_pretrained(name, config=config, use_safetensors=True, **_SAFE)
            self._take(transformer, tokenizer)
            self._pooled(self._pieces(texts[:1]))
        except (OSError, ValueError, AttributeError) as error:
            raise InputError(f"The encoder “{name}” could not be loaded. {str(error).splitlines()[0]}") from None

    def _take(self, transformer: Any, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        marked = tokenizer.encode("a")
        own = [place for place, sequence in enumerate(marked.sequence_ids) if sequence is not None]
        self.config, self.tokenizer = transformer.config, tokenizer
        marks = marked.ids[: own[0]], marked.ids[own[-1] + 1 :]
        self.reader = Reader(transformer, *marks, self.config.pad_token_id or 0).eval()
        # A tile may be half as long again as a window, and must still fit.
        self.pieces = min(self.settings.window, (self.config.max_position_embeddings - 4) * 2 // 3)
        self.frozen = self.settings.tuning == "frozen"
        self.window = 1 if self.frozen else self.pieces

    def encode(self, texts: Sequence[Text]) -> list[Tensor]:
        return self._pooled(self._pieces(texts)) if self.frozen else self._pieces(texts)

    def _pieces(self, texts: Sequence[Text]) -> list[Tensor]:
        strings = [clean(text, self.settings.cleaning).string.encode(errors="replace").decode() for text in texts]
        found = self.tokenizer.encode_batch_fast(strings, add_special_tokens=False)
        return [torch.tensor(each.ids, dtype=torch.int32) + 1 for each in found]

    def _pooled(self, pieces: list[Tensor]) -> list[Tensor]:
        """One row for each window of each text."""
        rows = Windows(pieces, self.pieces).to(self.device).each(self.reader.to(self.device), _AT_ONCE)
        self.reader.cpu()
        return rows

    def build(self) -> BertTwin:
        return BertTwin(self.settings, None if self.frozen else self.reader, self.config.hidden_size, len(self.authors))

    def lesson(self, learning: Examples, validation: Examples | None, monitor: Monitor) -> Pairing:
        return Pairing(self.encoder, learning, validation, self.settings)

    def state(self) -> State:
        # Private entries name the folder that it came from.
        config = {name: value for name, value in json.loads(self.config.to_json_string()).items() if name[0] != "_"}
        frozen = training.arrays(self.reader.state_dict()) if self.frozen else None
        return super().state() | {"config": config, "tokenizer": self.tokenizer.to_str(), "reader": frozen}

    def restore(self, state: State) -> None:
        transformer = transformers.AutoModel.from_config(transformers.AutoConfig.for_model(**state["config"]), **_SAFE)
        self._take(transformer, Tokenizer.from_str(state["tokenizer"]))
        if self.frozen:
            self.reader.load_state_dict(training.tensors(state["reader"]))
        super().restore(state)
