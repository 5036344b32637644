"""Topics as communities in a graph of similar texts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix
from sknetwork.clustering import Louvain

from analytics.topics.base import NO_TOPIC, Grouping, Message
from analytics.topics.nearest_neighbour import NearestNeighbourTopics
from analytics.topics.vectors import membership, nearest, renumber, row_products, strongest, unit_rows


@dataclass(frozen=True)
class GraphTopics(NearestNeighbourTopics):
    def _cluster(self, vectors: csr_matrix, messages: Sequence[Message]) -> tuple[Grouping, csr_matrix]:
        if not vectors.nnz:
            return Grouping.without_topics(len(messages)), vectors[:0]
        graph = nearest(vectors, vectors, 20, 0.15)
        topics = Louvain(resolution=2).fit_predict(graph + graph.T)
        topics = renumber(topics, np.flatnonzero(np.bincount(topics) > 2))
        centroids = strongest(unit_rows(membership(topics) @ vectors), 100)
        scores, inside = np.zeros(len(topics)), topics != NO_TOPIC
        scores[inside] = row_products(vectors[inside], centroids[topics[inside]])
        return Grouping(topics, scores), centroids
