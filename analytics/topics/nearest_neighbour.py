"""The EventSense paper's topic detection (Section 3.3)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix, tril, vstack
from scipy.sparse.csgraph import connected_components

from analytics.topics.base import NO_TOPIC, Description, Floats, Grouping, Integers, Memory, Message
from analytics.topics.vectors import (
    TermWeights,
    best_in_rows,
    count_terms,
    membership,
    nearest,
    pack,
    products_with,
    renumber,
    row_products,
    strongest,
    unit_rows,
    unpack,
)
from monitoring.text.prepared import prepare
from monitoring.text.tokens import with_bigrams

HASH_TABLES, HASH_BITS, LATEST_IN_BUCKET = 16, 10, 2
RECENT_MESSAGES = 2000  # Hashing misses weak neighbours, so the latest messages are also searched in full.
MERGE_PARTNERS = 50
CENTROID_TERMS = 200
KEYWORDS = 10
SHORTEST_TITLE, LONGEST_TITLE = 3, 12  # words


@dataclass(frozen=True)
class NearestNeighbourTopics:
    threshold: float = 0.25  # θ2a: a message joins its nearest neighbour's cluster above this cosine
    merge_threshold: float = 0.25  # θ2b: clusters merge when their centroids' cosine is above this
    ngrams: int = 1
    boost: float = 1.5

    def fit(self, messages: Sequence[Message], names: Sequence[str] = ()) -> tuple[Grouping, Memory]:
        counts = self._counts(messages)
        weights = TermWeights.learn(counts, [term for name in names for term in prepare(name).terms], self.boost)
        grouping, centroids = self._cluster(weights.vectors(counts), messages)
        return grouping, {**vars(weights), **pack("centroids", centroids)}

    def assign(self, memory: Memory, messages: Sequence[Message]) -> Grouping:
        """A later message is a cluster of one, which merges like any other."""
        vectors = TermWeights.recall(memory).vectors(self._counts(messages))
        return best_in_rows(nearest(vectors, unpack("centroids", memory), 1, self.merge_threshold))

    def extend(self, memory: Memory, messages: Sequence[Message], placed: Grouping) -> tuple[Grouping, Memory]:
        outside = np.flatnonzero(placed.topics == NO_TOPIC)
        outliers, known = [messages[place] for place in outside.tolist()], unpack("centroids", memory)
        found, centroids = self._cluster(TermWeights.recall(memory).vectors(self._counts(outliers)), outliers)
        topics, scores = placed.topics.copy(), placed.scores.copy()
        topics[outside] = np.where(found.topics == NO_TOPIC, NO_TOPIC, found.topics + known.shape[0])
        scores[outside] = found.scores
        return Grouping(topics, scores), {**memory, **pack("centroids", vstack([known, centroids], "csr"))}

    def describe(self, memory: Memory, members: Sequence[Message]) -> Description:
        """The most frequent terms, and the most frequent sequence of terms; the longest, if several tie."""
        terms: Counter[str] = Counter()
        sequences: Counter[tuple[str, ...]] = Counter()
        for message in members:
            terms.update(message.text.content_words * message.posts)
            sequences.update(dict.fromkeys(_sequences(message.text.words), message.posts))
        title = max(sequences, key=lambda sequence: (sequences[sequence], len(sequence)))
        quoted = next(place for place, message in enumerate(members) if title in _sequences(message.text.words))
        return Description(" ".join(title), [term for term, _ in terms.most_common(KEYWORDS)], quoted)

    def _counts(self, messages: Sequence[Message]) -> csr_matrix:
        documents = [message.text.terms for message in messages]
        return count_terms([with_bigrams(terms) for terms in documents] if self.ngrams > 1 else documents)

    def _cluster(self, vectors: csr_matrix, messages: Sequence[Message]) -> tuple[Grouping, csr_matrix]:
        if not vectors.nnz:
            return Grouping.without_topics(len(messages)), vectors[:0]
        order = np.argsort([message.time for message in messages], kind="stable")
        neighbours, cosines = _nearest_earlier(vectors[order])
        close = cosines > self.threshold
        links = csr_matrix((cosines[close], (order[close], order[neighbours[close]])), shape=(len(order), len(order)))
        _, clusters = connected_components(links, directed=False)

        # The paper's messages are posts, so a text counts as often as it was posted. One without words never does.
        posts = np.array([message.posts if message.text.terms else 0 for message in messages], np.float32)
        sums = vectors.multiply(posts[:, None]).tocsr()
        clusters = renumber(clusters, np.flatnonzero(np.bincount(clusters, posts) > 1))
        centroids = unit_rows(membership(clusters) @ sums)
        merged = self._merge(centroids, membership(clusters) @ posts)
        topics = np.append(merged, NO_TOPIC)[clusters]

        centroids = strongest(unit_rows(membership(topics) @ sums), CENTROID_TERMS)
        scores, inside = np.zeros(len(topics)), topics != NO_TOPIC
        scores[inside] = products_with(vectors[inside], centroids, topics[inside])
        return Grouping(topics, scores), centroids

    def _merge(self, centroids: csr_matrix, sizes: Floats) -> Integers:
        """Each cluster merges into the most similar larger one that still stands.

        Merging every similar pair instead would chain most of a one-subject event into a single topic.
        """
        similar, merged = nearest(centroids, centroids, MERGE_PARTNERS, self.merge_threshold), np.full(len(sizes), -1)
        for cluster in np.argsort(-sizes, kind="stable"):
            partners = similar.indices[similar.indptr[cluster] : similar.indptr[cluster + 1]]
            merged[cluster] = next((partner for partner in partners if merged[partner] == partner), cluster)
        return renumber(merged)


def _nearest_earlier(vectors: csr_matrix) -> tuple[Integers, Floats]:
    """Each message's approximate nearest neighbour among those before it, and their cosine."""
    vectors = vectors[:, np.unique(vectors.indices)]
    neighbours, cosines = np.zeros(vectors.shape[0], int), np.zeros(vectors.shape[0])
    for start in range(0, vectors.shape[0], RECENT_MESSAGES // 4):
        first, end = max(0, start - RECENT_MESSAGES), start + RECENT_MESSAGES // 4
        earlier = tril(vectors[start:end] @ vectors[first:end].T, start - first - 1).toarray()
        neighbours[start:end], cosines[start:end] = first + earlier.argmax(axis=1), earlier.max(axis=1)
    for later, candidates in _sharing_a_bucket(vectors):
        found = row_products(vectors[later], vectors[candidates])
        better = found > cosines[later]
        neighbours[later[better]], cosines[later[better]] = candidates[better], found[better]
    return neighbours, cosines


def _sharing_a_bucket(vectors: csr_matrix) -> Iterator[tuple[Integers, Integers]]:
    """Locality-sensitive hashing: messages, and earlier ones on the same side of a table's random hyperplanes."""
    random = np.random.default_rng(0)
    for _ in range(HASH_TABLES):
        hyperplanes = random.standard_normal((vectors.shape[1], HASH_BITS), np.float32)
        buckets = (vectors @ hyperplanes > 0) @ (1 << np.arange(HASH_BITS))
        order = np.argsort(buckets, kind="stable")
        for gap in range(1, LATEST_IN_BUCKET + 1):
            together = buckets[order[gap:]] == buckets[order[:-gap]]
            yield order[gap:][together], order[:-gap][together]


def _sequences(words: list[str]) -> Iterator[tuple[str, ...]]:
    for length in range(min(SHORTEST_TITLE, len(words)), min(LONGEST_TITLE, len(words)) + 1):
        for start in range(len(words) - length + 1):
            yield tuple(words[start : start + length])
