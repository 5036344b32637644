"""How much it says, at this event, that two messages were posted close together."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.sparse import csr_matrix

from analytics.topics.base import Floats
from analytics.topics.vectors import rows_of, strongest, with_values

NEIGHBOURS = 5
COPY = 0.8  # Near copies show how fast a post is passed on, not how long a story lasts.
PAIRS = 5000
HORIZONS = 15.0 * 2 ** np.arange(15)  # seconds, up to three days
LIFTS = 2 ** np.arange(-1, 8, 0.5)
# When a message's neighbours are seldom each other's neighbours, content is a poor guide and time counts for more.
TRUST_BY_TRANSITIVITY = {0.33: 1.5, 0.5: 0.3}


@dataclass(frozen=True)
class Timing:
    horizon: float  # seconds within which a story's messages tend to fall
    lift: float  # how much likelier two similar messages are to fall that close than any two
    trust: float  # the power that this evidence is raised to
    usual: float = 1.0  # the mean closeness of any two messages

    @classmethod
    def learn(cls, similarities: csr_matrix, times: Floats) -> Self:
        """By maximum likelihood, from the gaps between similar messages against those between any two."""
        if not similarities.nnz:
            return cls(float(HORIZONS[0]), 0.0, 0.0)
        neighbours = strongest(similarities, NEIGHBOURS)
        similar = (times[rows_of(neighbours)] - times[neighbours.indices])[neighbours.data < COPY][: PAIRS * 2]
        first, second = np.random.default_rng(0).integers(len(times), size=(2, PAIRS * 4))
        random = (times[first] - times[second])[first != second]

        def likelihoods(horizon: float) -> Floats:
            observed = np.log1p(LIFTS[:, None] * _nearness(similar, horizon)).sum(axis=1)
            return np.asarray(observed - len(similar) * np.log1p(LIFTS * _nearness(random, horizon).mean()))

        table = np.array([likelihoods(horizon) for horizon in HORIZONS])
        horizon, lift = np.unravel_index(table.argmax(), table.shape)
        trust = np.interp(transitivity(neighbours), list(TRUST_BY_TRANSITIVITY), list(TRUST_BY_TRANSITIVITY.values()))
        timing = cls(float(HORIZONS[horizon]), float(LIFTS[lift]), float(trust))
        return replace(timing, usual=float(timing._closeness(random).mean()))

    def odds(self, gaps: Floats) -> Floats:
        """The factor by which each gap, in seconds, changes the odds that two messages tell one story."""
        return self._closeness(gaps) / self.usual

    def burst(self, times: Floats, others: Floats) -> float:
        """How many times as close some messages are to each other as they are to messages at large."""
        among = (_nearness(times[:, None] - times, self.horizon).sum() - len(times)) / (len(times) * (len(times) - 1))
        return float(among / _nearness(times[:, None] - others, self.horizon).mean())

    def _closeness(self, gaps: Floats) -> Floats:
        return np.asarray((1 + self.lift * _nearness(gaps, self.horizon)) ** self.trust)


def _nearness(gaps: Floats, horizon: float) -> Floats:
    horizons = np.abs(gaps) / horizon
    return np.asarray(1 / (1 + horizons * np.sqrt(horizons)))


def transitivity(similarities: csr_matrix) -> float:
    """How often a message's nearest neighbours are also each other's. It is high where stories stand clearly apart."""
    neighbours = strongest(similarities, NEIGHBOURS)
    links = with_values(neighbours, np.ones(neighbours.nnz))
    degrees = np.diff(links.indptr)
    return float((links @ links.maximum(links.T)).multiply(links).sum() / max(1, degrees @ (degrees - 1)))
