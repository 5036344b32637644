"""Find stories: communities of similar messages, joined where they recur and cleared of chatter."""

from collections.abc import Sequence
from math import isqrt

import numpy as np
from scipy.sparse import csr_matrix, vstack
from sknetwork.clustering import Louvain

from analytics.topics.base import NO_TOPIC, Integers, Message
from analytics.topics.chatter import without_chatter
from analytics.topics.features import MEANING_WEIGHT, Features
from analytics.topics.profiles import Profiles
from analytics.topics.timing import Timing
from analytics.topics.vectors import membership, nearest, renumber, rows_of, strongest, with_values

CANDIDATES_BY_WORDS, CANDIDATES_BY_MEANING, NEIGHBOURS = 40, 400, 15
STEEPNESS, SAME_STORY = 7, 0.5  # An edge's log weight grows this fast with similarity, until that is beyond doubt.
GRAIN = 4  # Louvain's resolution is the root of the number of messages over this: stories come out in pieces.
JOIN_ABOVE = 0.3
DOUBT = 0.05  # Added to a group's inner similarity, which is mostly noise when it is low.
ROUNDS = 2
ROWS_AT_ONCE = 1000


def similarities(features: Features) -> csr_matrix:
    """For each message, the others that are most like it."""
    if not features.has_meanings:
        found = nearest(features.words, features.words, CANDIDATES_BY_WORDS + 1, 0.05)
        found.data[found.indices == rows_of(found)] = 0
        found.eliminate_zeros()
        return found
    blocks = []
    for start in range(0, len(features), ROWS_AT_ONCE):
        rows = np.arange(start, min(start + ROWS_AT_ONCE, len(features)))
        table = (features.words[rows] @ features.words.T).toarray()
        table = np.maximum(table + MEANING_WEIGHT * features.meanings[rows] @ features.meanings.T, 1e-3)
        table[rows - start, rows] = 0
        if len(features) > CANDIDATES_BY_MEANING:
            table[table < np.partition(table, -CANDIDATES_BY_MEANING)[:, [-CANDIDATES_BY_MEANING]]] = 0
        blocks.append(csr_matrix(table))
    return vstack(blocks, "csr")


def find_stories(
    messages: Sequence[Message], features: Features, similar: csr_matrix, timing: Timing, smallest: int
) -> Integers:
    """A story's number for each message, or `NO_TOPIC`. A story has at least `smallest` messages."""
    if not similar.nnz:
        return np.full(len(features), NO_TOPIC)
    stories = without_small(_communities(features, similar, timing), smallest)
    for turn in range(ROUNDS):
        stories = _join_recurring(features, stories)
        if turn:
            stories = without_chatter(messages, features, stories, timing)
        stories = without_small(Profiles.of(features, stories).place(features, timing, stories).topics, smallest)
    return _join_recurring(features, stories)


def without_small(stories: Integers, smallest: int) -> Integers:
    return renumber(stories, np.flatnonzero(np.bincount(stories[stories != NO_TOPIC]) >= smallest))


def _communities(features: Features, similar: csr_matrix, timing: Timing) -> Integers:
    gaps = features.times[rows_of(similar)] - features.times[similar.indices]
    odds = np.exp(STEEPNESS * np.minimum(similar.data, SAME_STORY)) * timing.odds(gaps)
    graph = strongest(with_values(similar, odds), min(NEIGHBOURS, isqrt(len(features))))
    louvain = Louvain(resolution=max(1, np.sqrt(len(features)) / GRAIN), modularity="newman", return_probs=False)
    return np.asarray(louvain.fit_predict(graph + graph.T))


def _join_recurring(features: Features, stories: Integers) -> Integers:
    """Join stories whose messages are nearly as alike across the two as within each, whenever they were posted."""
    members = membership(stories)
    sums, sizes = members @ features.words, np.diff(members.indptr).astype(float)
    products = (sums @ sums.T).toarray().astype(float)
    joined: Integers = np.arange(len(sizes))
    while len(sizes) > 1:
        within = np.maximum(products.diagonal() - sizes, 0) / (sizes * (sizes - 1))
        scales = sizes * np.sqrt(within + DOUBT)
        likeness = products / np.outer(scales, scales)
        np.fill_diagonal(likeness, 0)
        each, best = np.arange(len(sizes)), likeness.argmax(axis=1)
        mutual = (best[best] == each) & (likeness[each, best] > JOIN_ABOVE)
        if not mutual.any():
            break
        step = renumber(np.where(mutual, np.minimum(each, best), each))
        pairs = membership(step)
        products, sizes, joined = pairs @ (pairs @ products).T, pairs @ sizes, step[joined]
    return np.asarray(np.append(joined, NO_TOPIC)[stories])
