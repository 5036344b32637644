"""What each topic's messages have in common, and which topic a message fits best."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.sparse import csr_matrix, vstack

from analytics.topics.base import NO_TOPIC, Floats, Grouping, Integers, Memory
from analytics.topics.features import MEANING_WEIGHT, Features
from analytics.topics.meaning import unit
from analytics.topics.timing import Timing
from analytics.topics.vectors import membership, pack, products_with, row_products, strongest, unpack

MOMENTS = 16
FROZEN_TERMS = 200
CANDIDATES = {False: 4, True: 30}  # topics that time chooses among, without and with meanings
ENOUGH = {False: 0.15, True: 0.26}  # the fit that a message needs, likewise
LEAST_COSINE = 0.05
TIME_WEIGHT = 0.1  # of the logarithm of the odds, beside a cosine
ENOUGH_TERMS = 6
ROWS_AT_ONCE = 4000


@dataclass(frozen=True)
class Profiles:
    """Rows are topics: the sums of their messages' vectors, and evenly spread times of those messages."""

    words: csr_matrix
    meanings: Floats
    moments: Floats

    @classmethod
    def of(cls, features: Features, topics: Integers) -> Self:
        members = membership(topics)
        times = features.times[members.indices]
        times = times[np.lexsort((times, topics[members.indices]))]
        places = members.indptr[:-1, None] + np.diff(members.indptr)[:, None] * (np.arange(MOMENTS) + 0.5) / MOMENTS
        return cls(members @ features.words, members @ features.meanings, times[places.astype(int)])

    @classmethod
    def recall(cls, memory: Memory) -> Self:
        return cls(unpack("words", memory), memory["meanings"], memory["moments"])

    def __len__(self) -> int:
        return len(self.moments)

    def freeze(self) -> Memory:
        return {**pack("words", self.words), "meanings": self.meanings, "moments": self.moments}

    def trimmed(self) -> Self:
        return replace(self, words=strongest(self.words, FROZEN_TERMS))

    def followed_by(self, others: Profiles) -> Profiles:
        meanings, moments = np.vstack([self.meanings, others.meanings]), np.vstack([self.moments, others.moments])
        return Profiles(vstack([self.words, others.words], "csr"), meanings, moments)

    def place(self, features: Features, timing: Timing, counted_in: Integers | None = None) -> Grouping:
        """Each message's best topic, if any is good enough. `counted_in` names the profile that already holds it."""
        grouping = Grouping.without_topics(len(features))
        own = grouping.topics.copy() if counted_in is None else counted_in
        for start in range(0, len(features) if len(self) else 0, ROWS_AT_ONCE):
            rows = np.arange(start, min(start + ROWS_AT_ONCE, len(features)))
            grouping.topics[rows], grouping.scores[rows] = self._place(features.of(rows), timing, own[rows])
        return grouping

    def typicality(self, features: Features, topics: Integers, timing: Timing) -> Floats:
        """How well each message fits the given topic."""
        cosines = products_with(features.words, self.words, topics)
        cosines /= np.maximum(np.sqrt(row_products(self.words, self.words)), 1e-6)[topics]
        cosines += MEANING_WEIGHT * (features.meanings * unit(self.meanings)[topics]).sum(axis=1)
        return _as_score(cosines + self._timeliness(features, topics[:, None], timing)[:, 0], features)

    def _timeliness(self, features: Features, topics: Integers, timing: Timing) -> Floats:
        """What a message's time adds to its fit with each topic in its row of `topics`."""
        odds = timing.odds(features.times[:, None, None] - self.moments[topics]).mean(axis=2)
        return np.asarray(TIME_WEIGHT * np.log(odds))

    def _place(self, features: Features, timing: Timing, own: Integers) -> Grouping:
        products = (features.words @ self.words.T).toarray()
        cosines = _cosines(products, row_products(self.words, self.words), own)
        if features.has_meanings:
            products = features.meanings @ self.meanings.T
            cosines += MEANING_WEIGHT * _cosines(products, (self.meanings**2).sum(axis=1), own)

        count = min(CANDIDATES[features.has_meanings], len(self))
        candidates = np.argpartition(-cosines, count - 1, axis=1)[:, :count]
        cosines = np.take_along_axis(cosines, candidates, axis=1)
        fits = np.where(cosines > LEAST_COSINE, cosines + self._timeliness(features, candidates, timing), 0)
        best = np.arange(len(features)), fits.argmax(axis=1)
        topics = np.where(fits[best] > ENOUGH[features.has_meanings], candidates[best], NO_TOPIC)
        return Grouping(topics, _as_score(fits[best], features))


def _cosines(products: Floats, squared_lengths: Floats, own: Integers) -> Floats:
    """Of unit vectors with sums of such vectors. A message is first taken out of its own topic's sum."""
    cosines = products / np.sqrt(np.maximum(squared_lengths, 1e-6))
    cells = np.flatnonzero(own != NO_TOPIC), own[own != NO_TOPIC]
    others = np.maximum(squared_lengths[cells[1]] - 2 * products[cells] + 1, 1e-3)
    cosines[cells] = (products[cells] - 1) / np.sqrt(others)
    return np.asarray(cosines)


def _as_score(fits: Floats, features: Features) -> Floats:
    """A bare name has the highest cosine with its topic but tells a reader nothing, so short posts score less."""
    terms = np.diff(features.words.indptr)
    substance = np.minimum(1, terms / ENOUGH_TERMS)
    return np.asarray(np.clip(fits * substance / (1 + MEANING_WEIGHT * features.has_meanings), 0, 1))
