"""Soft frequent pattern mining: TLDF's Algorithm 1."""

from collections.abc import Collection, Sequence

import numpy as np
from scipy.sparse import csr_array

DUPLICATE_SHARE = 0.75


def similarity_threshold(size: int, b: float = 5, c: float = 2) -> float:
    """Equation 2, in a form that cannot overflow. The more terms a topic has, the better the next must fit."""
    return float(1 + np.tanh((size - b) / c / 2)) / 2


def grow_topics(
    posts: Sequence[Collection[str]], terms: Sequence[str], seeds: int | None = None, b: float = 5, c: float = 2
) -> list[list[str]]:
    """Grow a topic from each of the first `seeds` terms, all in step. Every term must occur in some post."""
    if not terms:
        return []
    row_of = {term: row for row, term in enumerate(terms)}
    cells = [(row_of[term], column) for column, post in enumerate(posts) for term in post if term in row_of]
    occurrences = csr_array((np.ones(len(cells)), np.transpose(cells)), shape=(len(terms), len(posts)))  # D_t
    lengths = np.sqrt(np.diff(occurrences.indptr))
    dense = occurrences.toarray()

    topics = [[term] for term in terms[:seeds]]
    growing = np.arange(len(topics))
    is_member = np.eye(len(topics), len(terms), dtype=bool)
    profiles = dense[growing]  # D_S, one row for each topic that is still growing
    for size in range(1, len(terms)):
        norms = np.linalg.norm(profiles, axis=1, keepdims=True).clip(min=1)
        similarities = np.where(is_member[growing], -1, (occurrences @ profiles.T).T / norms / lengths)
        fits = similarities.max(axis=1) > similarity_threshold(size, b, c)
        if not fits.any():
            break
        growing, best = growing[fits], similarities.argmax(axis=1)[fits]
        is_member[growing, best] = True
        for topic, row in zip(growing, best, strict=True):
            topics[topic].append(terms[row])
        profiles = profiles[fits] + dense[best]
        profiles[profiles < (size + 1) / 2] = 0
    return topics


def without_duplicates(topics: Sequence[list[str]]) -> list[list[str]]:
    """Drop each topic that shares over three quarters of its terms with a larger one. The order stays."""
    kept: list[int] = []
    for number in sorted(range(len(topics)), key=lambda number: -len(topics[number])):
        terms = set(topics[number])
        if all(len(terms.intersection(topics[other])) <= DUPLICATE_SHARE * len(terms) for other in kept):
            kept.append(number)
    return [topics[number] for number in sorted(kept)]
