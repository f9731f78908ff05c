"""An interpolated Kneser-Ney language model over sentences of small integers, kept in a hash table."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from verification.methods.model import Floats, Indices

# Every sentence ends with this symbol. Before its first word it stands for the padding.
END = 0
Symbols = NDArray[np.uint16]
# A row is a key, and two counts: an n-gram's own, or a context's total and its number of different followers.
Table = NDArray[np.uint64]

_EMPTY_CONTEXT = np.uint64(0x243F6A8885A308D3)
_AS_NGRAM = 1 << 20


@njit(cache=True, nogil=True, inline="always")
def _extend(key: np.uint64, symbol: int) -> np.uint64:
    # Unsigned throughout: compiled code may assume that signed numbers never overflow.
    key = (key + np.uint64(symbol)) * np.uint64(0x2545F4914F6CDD1D)
    return (key ^ (key >> np.uint64(31))) | np.uint64(1)


@njit(cache=True, nogil=True, inline="always")
def _slot(table: Table, key: np.uint64) -> int:
    slot = int(np.int64(key >> np.uint64(24))) & (len(table) - 1)
    while table[slot, 0] != key and table[slot, 0] != 0:
        slot = (slot + 1) & (len(table) - 1)
    return slot


@njit(cache=True, nogil=True, inline="always")
def _longer(symbols: Symbols, place: int, context: np.uint64) -> tuple[np.uint64, int]:
    """A context with one more symbol before it, and where it now starts. It never reaches into the last sentence."""
    if place == 0 or symbols[place - 1] == END:
        return _extend(context, END), place
    return _extend(context, symbols[place - 1]), place - 1


@njit(cache=True, nogil=True)
def fit(symbols: Symbols, order: int) -> Table:
    table = np.zeros((1 << int(np.log2(2.5 * order * len(symbols) + 1) + 1), 3), np.uint64)
    contexts = np.full(order, _EMPTY_CONTEXT, np.uint64)
    for place in range(len(symbols)):
        start = place
        for length in range(1, order):
            contexts[length], start = _longer(symbols, start, contexts[length - 1])
        for context in contexts[::-1]:
            key = _extend(context, _AS_NGRAM + symbols[place])
            ngram = _slot(table, key)
            table[ngram, 0] = key
            table[ngram, 1] += 1
            before = _slot(table, context)
            table[before, 0] = context
            table[before, 1] += 1
            # A shorter n-gram counts the different longer ones that end in it, and not its own occurrences.
            if table[ngram, 1] > 1:
                break
            table[before, 2] += 1
    return table


@njit(cache=True, nogil=True)
def log10_likelihoods(
    table: Table, symbols: Symbols, edges: Indices, texts: Indices, order: int, discount: float
) -> Floats:
    """For each of `texts`, which lie between their `edges` in `symbols`."""
    found = np.zeros(len(texts))
    # One more than the symbols seen, for those that were not.
    uniform = 1 / (table[_slot(table, _EMPTY_CONTEXT), 2] + 1)
    for number, text in enumerate(texts):
        for place in range(edges[text], edges[text + 1]):
            probability, context, start, count = uniform, _EMPTY_CONTEXT, place, np.uint64(1)
            for _ in range(order):
                before = _slot(table, context)
                if table[before, 1] == 0:
                    break
                # An n-gram that was never seen ends no longer one.
                if count:
                    count = table[_slot(table, _extend(context, _AS_NGRAM + symbols[place])), 1]
                probability = (max(count - discount, 0) + discount * table[before, 2] * probability) / table[before, 1]
                context, start = _longer(symbols, start, context)
            found[number] += np.log10(probability)
    return found
