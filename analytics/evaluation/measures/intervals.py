"""A measure with its 95% interval and the size of its sample."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from statistics import correlation

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analytics.facts.measures import Z_95

DRAWS = 2000

Floats = NDArray[np.float64]
Statistic = Callable[[Floats], Floats]  # of totals along the last axis


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float
    n: int


def ratio(part: ArrayLike, whole: ArrayLike) -> Floats:
    """Zero where there is nothing to divide by."""
    return np.asarray(np.divide(part, np.where(np.asarray(whole) == 0, np.inf, whole)), dtype=np.float64)


class Sample:
    """Rows of counts, such as hits and misses, and the totals that other samples like it would have.

    The intervals come from a Bayesian bootstrap. Rows of one group, such as the copies of a text, are weighted together
    as they are not independent. One imagined row, spread over all columns, keeps three hits out of three from looking
    certain; for a plain share that gives the Jeffreys interval.
    """

    def __init__(self, rows: ArrayLike, groups: Sequence[Hashable] | None = None) -> None:
        counts = np.asarray(rows, dtype=np.float64)
        self.size, width = counts.shape
        self.totals: Floats = counts.sum(axis=0)
        if groups is not None:
            numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
            counts = np.zeros((len(numbers), width))
            np.add.at(counts, np.array([numbers[group] for group in groups], dtype=np.intp), rows)
        # The weights of equal rows add up to one gamma variable, so the cost does not grow with the sample.
        distinct, repeats = np.unique(counts, axis=0, return_counts=True)
        random = np.random.default_rng(0)
        imagined = random.gamma(1 / width, size=(DRAWS, width))
        self._draws = random.gamma(repeats, size=(DRAWS, len(repeats))) @ distinct + imagined

    def estimate(self, statistic: Statistic, n: float | None = None) -> Estimate:
        value = float(statistic(self.totals))
        low, high = np.quantile(statistic(self._draws), [0.025, 0.975]).tolist()
        return Estimate(value, min(low, value), max(high, value), int(self.size if n is None else n))


def share(values: Sequence[float]) -> Estimate | None:
    """The mean of truth values, or of fractions between 0 and 1."""
    if not values:
        return None
    sample = Sample([(value, 1 - value) for value in values])
    return sample.estimate(lambda totals: ratio(totals[..., 0], totals.sum(axis=-1)))


def pearson(pairs: Sequence[tuple[float, float]]) -> Estimate | None:
    """Pearson's r with Fisher's interval. None for fewer than four pairs, or if one side never varies."""
    if len(pairs) < 4 or not np.ptp(pairs, axis=0).all():
        return None
    r = correlation(*zip(*pairs, strict=True))
    if abs(r) >= 1:
        return Estimate(r, r, r, len(pairs))
    centre, margin = math.atanh(r), Z_95 / math.sqrt(len(pairs) - 3)
    return Estimate(r, math.tanh(centre - margin), math.tanh(centre + margin), len(pairs))
