"""Hashed character n-grams, which catch the slang and spellings that word pieces break up."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from analytics.neural import Floats
from monitoring.text.cleaning import fold

BITS = 18
BUCKETS = 1 << BITS
SIZES = range(1, 7)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def ngram_matrix(texts: Sequence[str]) -> csr_array:
    """A row of `BUCKETS` for each text, with a 1 where it has an n-gram.

    All the texts are hashed in one array, which is many times faster than scikit-learn's vectorisers.
    """
    padded = [f" {' '.join(fold(text).split())} " for text in texts]
    characters = np.frombuffer("".join(padded).encode("utf-32-le", "surrogatepass"), dtype=np.uint32)
    rows = np.repeat(np.arange(len(texts), dtype=np.int64), [len(text) for text in padded])
    hashes, cells = np.ones(len(characters) + 1, dtype=np.uint64), []
    for size in SIZES:
        hashes = (hashes[:-1] + characters[size - 1 :]) * _MIXER
        first, last = rows[: len(hashes)], rows[size - 1 :]
        cells.append((first << BITS | (hashes >> np.uint64(64 - BITS)).astype(np.int64))[first == last])
    found = np.sort(np.concatenate(cells))
    found = found[np.diff(found, prepend=-1) > 0]
    starts = np.searchsorted(found, np.arange(len(texts) + 1) << BITS)
    ones = np.ones(len(found), dtype=np.float32)
    return csr_array((ones, found & (BUCKETS - 1), starts), shape=(len(texts), BUCKETS))


@dataclass(frozen=True)
class NgramModel:
    """A linear model over tf-idf: `idf` has a value for each bucket, and `weights` a row of logits."""

    idf: Floats
    weights: Floats
    bias: Floats

    def logits(self, texts: Sequence[str]) -> Floats:
        logits: Floats = weighted(ngram_matrix(texts), self.idf) @ self.weights + self.bias
        return logits


def inverse_frequencies(matrix: csr_array) -> Floats:
    """Smoothed idf. N-grams seen once or never get 0, since nothing can be learnt about them."""
    texts = np.bincount(matrix.indices, minlength=BUCKETS)
    return np.asarray(np.where(texts > 1, np.log((1 + matrix.shape[0]) / (1 + texts)) + 1, 0), np.float32)


def weighted(matrix: csr_array, idf: Floats) -> csr_array:
    """The rows as tf-idf vectors of unit length."""
    lengths = np.sqrt(matrix @ idf**2).clip(min=1)
    values = idf[matrix.indices] / np.repeat(lengths, np.diff(matrix.indptr))
    return csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)
