"""N-gram counts by a rolling hash over whole arrays."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verification.text.tokens import Hashes, mix

BITS = 22
BUCKETS = 1 << BITS
# The buckets that occur, and how often.
Counts = tuple[NDArray[np.int32], NDArray[np.float32]]
_STEP = np.uint64(0xD6E8FEB86659FD93)


def rolling(symbols: Hashes, longest: int) -> Iterator[Hashes]:
    """The hashes of all 1-grams, then of all 2-grams, and so on."""
    mixed = hashes = mix(symbols + np.uint64(1))
    for order in range(1, longest + 1):
        yield hashes
        hashes = hashes[:-1] * _STEP + mixed[order:]


def count(symbols: Hashes, shortest: int, longest: int) -> Counts:
    hashes = np.concatenate(list(rolling(symbols, longest))[shortest - 1 :])
    buckets, times = np.unique((hashes >> np.uint64(64 - BITS)).astype(np.int32), return_counts=True)
    return buckets, times.astype(np.float32)


def matrix(rows: Sequence[Counts]) -> Any:
    """A sparse matrix with one row for each text, in `BUCKETS` columns."""
    from scipy import sparse

    buckets, times = (np.concatenate(each) for each in zip(*rows, strict=True))
    starts = np.cumsum([0, *(len(row[0]) for row in rows)], dtype=np.int32)
    return sparse.csr_array((times, buckets, starts), shape=(len(rows), BUCKETS))


def frequencies(counts: Any) -> NDArray[np.int32]:
    """For each bucket, the number of texts that have it."""
    found = np.zeros(BUCKETS, np.int32)
    np.add.at(found, counts.indices, np.int32(1))
    return found


def commonest(counts: Any, most: int) -> NDArray[np.int32]:
    """The buckets in most texts, and in two at least where any is, sorted."""
    frequency = frequencies(counts)
    repeated = np.flatnonzero(frequency >= np.clip(frequency.max(), 1, 2))
    best = repeated[np.argsort(-frequency[repeated], kind="stable")[:most]]
    return np.sort(best if len(best) else [0]).astype(np.int32)


def unit_rows(counts: Any, buckets: NDArray[np.int32], damp: np.ufunc, weights: NDArray[Any] | None = None) -> Any:
    """Damped counts of `buckets` alone, times any `weights`, at unit length."""
    # By a table: `counts[:, buckets]` walks all the columns even for one text, and `positions` is slow for many.
    places = np.zeros(BUCKETS, np.min_scalar_type(len(buckets)))
    places[buckets] = np.arange(1, len(buckets) + 1)
    columns = places[counts.indices]
    kept = np.flatnonzero(columns != 0)
    starts = np.searchsorted(kept, counts.indptr).astype(np.int32)
    rows = type(counts)((counts.data[kept], columns[kept] - 1, starts), shape=(counts.shape[0], len(buckets)))
    damp(rows.data, out=rows.data)
    if weights is not None:
        rows.data *= weights[rows.indices]
    rows.data /= np.repeat(np.sqrt(rows.power(2).sum(axis=1)), np.diff(rows.indptr))
    return rows
