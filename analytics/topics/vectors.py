"""Tf-idf vectors whose weights can be frozen, stored, and used on words that arrive later."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self
from zlib import crc32

import numpy as np
from scipy.sparse import csr_matrix
from sparse_dot_topn import sp_matmul_topn

from analytics.topics.base import NO_TOPIC, Floats, Grouping, Integers, Memory

# A term's column is its hash, so a new word needs no new column and the frozen state quotes nobody.
COLUMNS = 1 << 21


def columns_of(terms: Iterable[str]) -> Integers:
    return (np.fromiter(map(crc32, map(str.encode, terms)), np.uint32) % COLUMNS).astype(np.int32)


def count_terms(documents: Sequence[Sequence[str]]) -> csr_matrix:
    columns = columns_of(chain.from_iterable(documents))
    ends = np.cumsum([0, *map(len, documents)])
    counts = csr_matrix((np.ones(len(columns), np.float32), columns, ends), shape=(len(documents), COLUMNS))
    counts.sum_duplicates()
    return counts


def column_frequencies(counts: csr_matrix) -> tuple[Integers, Integers]:
    """The columns in use and how many texts have each, then an entry for all others, as if one text had it."""
    columns, frequencies = np.unique(counts.indices, return_counts=True)
    return np.append(columns, [COLUMNS]), np.append(frequencies, 1)


@dataclass(frozen=True)
class TermWeights:
    """The weight of each column seen at the fit. The last entry stands for all the others."""

    columns: Integers
    weights: Floats

    @classmethod
    def learn(cls, counts: csr_matrix, boosted: Collection[str] = (), boost: float = 1.0) -> Self:
        """The paper's idf and boost (Equations 2 and 3)."""
        columns, frequencies = column_frequencies(counts)
        weights = 1 + np.log(max(counts.shape[0], 1) / frequencies)
        weights[np.isin(columns, columns_of(boosted))] *= boost
        return cls(columns.astype(np.int32), weights.astype(np.float32))

    @classmethod
    def recall(cls, memory: Memory) -> Self:
        return cls(memory["columns"], memory["weights"])

    def of(self, columns: Integers) -> Floats:
        places = np.searchsorted(self.columns, columns)
        return self.weights[np.where(self.columns[places] == columns, places, -1)]

    def vectors(self, counts: csr_matrix) -> csr_matrix:
        return unit_rows(with_values(counts, counts.data * self.of(counts.indices)))


def with_values(matrix: csr_matrix, values: Floats) -> csr_matrix:
    """A matrix with the same cells filled, but with other values."""
    return csr_matrix((values.astype(np.float32), matrix.indices.copy(), matrix.indptr.copy()), shape=matrix.shape)


def rows_of(matrix: csr_matrix) -> Integers:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int64), np.diff(matrix.indptr))


def unit_rows(matrix: csr_matrix) -> csr_matrix:
    rows = rows_of(matrix)
    lengths = np.sqrt(np.bincount(rows, matrix.data**2, matrix.shape[0]))
    return with_values(matrix, matrix.data / np.maximum(lengths, 1e-9)[rows])


def strongest(matrix: csr_matrix, count: int) -> csr_matrix:
    """Only the `count` largest values of each row. None may be negative."""
    rows = rows_of(matrix)
    # Such floats sort like their bits, and one sort by a packed key is several times as fast as a sort by two keys.
    order = np.argsort((rows << 32) - matrix.data.astype(np.float32).view(np.int32), kind="stable")
    kept = order[np.arange(matrix.nnz) - matrix.indptr[rows] < count]
    return csr_matrix((matrix.data[kept], (rows[kept], matrix.indices[kept])), shape=matrix.shape)


def nearest(vectors: csr_matrix, others: csr_matrix, count: int, threshold: float = 0.0) -> csr_matrix:
    """For each vector, its `count` highest dot products with `others` that exceed `threshold`, highest first."""
    if not (vectors.nnz and others.nnz):
        return csr_matrix((vectors.shape[0], others.shape[0]), dtype=np.float32)
    return sp_matmul_topn(vectors, others.T.tocsr(), min(count, others.shape[0]), threshold, sort=True)


def row_products(first: csr_matrix, second: csr_matrix) -> Floats:
    return np.asarray(first.multiply(second).sum(axis=1)).ravel()


def products_with(vectors: csr_matrix, centroids: csr_matrix, topics: Integers) -> Floats:
    """The dot product of each vector with the centroid of its topic."""
    rows = rows_of(vectors)
    if not len(rows):
        return np.zeros(len(topics))
    theirs = np.asarray(centroids.sorted_indices()[topics[rows], vectors.indices]).ravel()
    return np.asarray(np.bincount(rows, vectors.data * theirs, len(topics)), float)


def best_in_rows(scores: csr_matrix) -> Grouping:
    """Each row's highest score, and its column as the topic. An empty row gets no topic."""
    best, grouping = strongest(scores, 1), Grouping.without_topics(scores.shape[0])
    grouping.topics[rows_of(best)], grouping.scores[rows_of(best)] = best.indices, best.data
    return grouping


def membership(topics: Integers, count: int | None = None) -> csr_matrix:
    """A row for each topic, with ones at its messages. Multiplying by it sums over each topic."""
    members = np.flatnonzero(topics != NO_TOPIC)
    shape = (topics.max(initial=NO_TOPIC) + 1 if count is None else count, len(topics))
    return csr_matrix((np.ones(len(members), np.float32), (topics[members], members)), shape=shape)


def renumber(topics: Integers, kept: Integers | None = None) -> Integers:
    """Number the topics (those in `kept`, if given) from 0 without gaps."""
    kept = np.unique(topics[topics != NO_TOPIC]) if kept is None else kept
    return np.where(np.isin(topics, kept), np.searchsorted(kept, topics), NO_TOPIC)


def pack(name: str, matrix: csr_matrix) -> Memory:
    return {f"{name}_values": matrix.data, f"{name}_columns": matrix.indices, f"{name}_ends": matrix.indptr}


def unpack(name: str, memory: Memory) -> csr_matrix:
    values, columns, ends = (memory[f"{name}_{part}"] for part in ("values", "columns", "ends"))
    return csr_matrix((values, columns, ends), shape=(len(ends) - 1, COLUMNS))
