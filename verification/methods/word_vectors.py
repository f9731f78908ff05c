"""Word vectors to start a network from: learned from its texts, or read from a file."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor

from verification.errors import InputError
from verification.methods.gauge import unit
from verification.methods.model import Floats
from verification.monitor import Aside, Monitor
from verification.nets.glove import Glove
from verification.nets.training import Course, train

_GLOVE_EPOCHS, _GLOVE_BATCH = 10, 16_384
_MOST_IN_A_FILE = 500_000
# More adds little to vectors that the network goes on to train.
_MOST_TOKENS = 2_000_000

# The numbers of the words that have a vector, and the vectors.
Found = tuple[list[int], Floats]


def learn(method: str, texts: Sequence[Tensor], words: list[str], size: int, seed: int, monitor: Monitor) -> Found:
    """`texts` are numbers into `words`, where a word that needs no vector is empty."""
    texts = texts[:: 1 + sum(map(len, texts)) // _MOST_TOKENS]
    if method == "glove":
        glove = Glove(texts, len(words), size)
        train(glove, Course(_GLOVE_EPOCHS, _GLOVE_BATCH, seed, annealed=True), Aside(monitor, "Learning word vectors"))
        return _found(dict(zip(words, glove.vectors().numpy(), strict=True)), words, size)

    gensim = _gensim()
    monitor.progress("Learning word vectors", 0, 1)
    sentences = [[words[number] for number in text.tolist()] for text in texts]
    # One worker, because several would make the vectors differ from run to run.
    options = {"vector_size": size, "min_count": 1, "seed": seed, "workers": 1}
    learner = partial(gensim.FastText, bucket=100_000) if method == "subword" else gensim.Word2Vec
    model = learner(sentences, **options)
    return _found({word: model.wv[word] for word in model.wv.index_to_key}, words, size)


def read(path: Path, words: list[str], size: int) -> Found:
    """word2vec's text or binary format, or GloVe's, which is the text format without its first line."""
    gensim = _gensim()
    with path.open("rb") as stream:
        headless = len(stream.readline(100).split()) != 2
    try:
        vectors = gensim.KeyedVectors.load_word2vec_format(
            path, binary=path.suffix.lower() == ".bin", no_header=headless, limit=_MOST_IN_A_FILE
        )
        np.asarray_chkfinite(vectors.vectors)
    except ValueError, EOFError, TypeError, IndexError, MemoryError:
        raise InputError(f"{path.name} does not hold word vectors in word2vec's or GloVe's format.") from None
    # Reversed, so that of two spellings the commoner, which comes first, is kept.
    numbers, rows = _found({word.lower(): vectors[word] for word in vectors.index_to_key[::-1] if word}, words, size)
    if len(numbers) < 2:
        raise InputError(f"{path.name} has none of the texts' words. Is it for their language?")
    return numbers, rows


def _gensim() -> Any:
    try:
        from gensim import models
    except ModuleNotFoundError:
        raise InputError(
            "These word vectors need gensim. Install the wheel that Penmark's tools/build_gensim.py makes."
        ) from None
    return models


def _found(vectors: dict[str, Floats], words: list[str], size: int) -> Found:
    """Centred, of unit length, and brought to `size` by their main directions or by zeros."""
    numbers = [number for number, word in enumerate(words) if word and word in vectors]
    if not numbers:
        return [], np.zeros((0, size), np.float32)
    rows = np.array([vectors[words[number]] for number in numbers])
    rows -= rows.mean(0)
    if rows.shape[1] > size:
        rows = rows @ torch.linalg.svd(torch.from_numpy(rows), full_matrices=False).Vh[:size].numpy().T
    return numbers, unit(np.pad(rows, ((0, 0), (0, size - rows.shape[1]))))
