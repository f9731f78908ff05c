"""An interpolated Kneser-Ney language model over sentences of small integers, kept in a hash table."""

from collections.abc import Sequence
from typing import NamedTuple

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


@njit(cache=True, nogil=True)
def _rows(symbols: Symbols, order: int) -> Symbols:
    """Each symbol, then its context from the nearest back. A context never reaches into the last sentence."""
    rows = np.full((len(symbols), order), END, np.uint16)
    rows[:, 0] = symbols
    for place in range(1, len(symbols)):
        if symbols[place - 1] != END:
            for back in range(1, order):
                rows[place, back] = rows[place - 1, back - 1]
    return rows


@njit(cache=True, nogil=True)
def fit(symbols: Symbols, order: int) -> Table:
    table = np.zeros((1 << int(np.log2(2.5 * order * len(symbols) + 1) + 1), 3), np.uint64)
    contexts = np.full(order, _EMPTY_CONTEXT, np.uint64)
    for row in _rows(symbols, order):
        for length in range(1, order):
            contexts[length] = _extend(contexts[length - 1], row[length])
        for context in contexts[::-1]:
            key = _extend(context, _AS_NGRAM + row[0])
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


class Grams(NamedTuple):
    """Some texts' n-grams. They are sorted, so that a model works out a shared ending once."""

    rows: Symbols
    # How many columns a row begins with that the row above does too.
    shared: Indices
    # The text that a row is from.
    owners: Indices
    texts: int


def grams(texts: Sequence[Symbols], order: int) -> Grams:
    rows = _rows(np.concatenate(texts), order)
    ranked = np.lexsort(rows.T[::-1])
    rows = rows[ranked]
    same = rows[1:] == rows[:-1]
    shared = np.append(0, np.where(same.all(1), order, same.argmin(1)))
    return Grams(rows, shared, np.repeat(np.arange(len(texts)), [*map(len, texts)])[ranked], len(texts))


@njit(cache=True, nogil=True)
def log10_likelihoods(table: Table, asked: Grams, discount: float) -> Floats:
    """One for each text."""
    rows, shared, owners, texts = asked
    found, order = np.zeros(texts), rows.shape[1]
    # One more than the symbols seen, for those that were not.
    probabilities = np.full(order + 1, 1 / (table[_slot(table, _EMPTY_CONTEXT), 2] + 1))
    contexts, depth, value = np.full(order, _EMPTY_CONTEXT, np.uint64), 0, 0.0
    for row in range(len(rows)):
        # A row that differs only past the first context that the model never saw keeps the value above it.
        if shared[row] <= depth:
            depth = shared[row]
            while depth < order:
                if depth:
                    contexts[depth] = _extend(contexts[depth - 1], rows[row, depth])
                before = _slot(table, contexts[depth])
                if table[before, 1] == 0:
                    break
                count = table[_slot(table, _extend(contexts[depth], _AS_NGRAM + rows[row, 0])), 1]
                spared = discount * table[before, 2] * probabilities[depth]
                depth += 1
                probabilities[depth] = (max(count - discount, 0) + spared) / table[before, 1]
            value = np.log10(probabilities[depth])
        found[owners[row]] += value
    return found
