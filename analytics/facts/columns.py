"""The two shapes of column, and counting over them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

Rows = slice | np.ndarray  # positions in rising order


@dataclass(frozen=True, eq=False)
class Coded:
    """A column as its sorted distinct values and each row's place among them: `values[index]` is the column."""

    values: np.ndarray
    index: np.ndarray

    @classmethod
    def of(cls, column: np.ndarray) -> Coded:
        # Ids lie close together, so a table of them all is several times as quick as sorting.
        if column.dtype.kind == "i" and len(column) and column.min() >= 0 and column.max() < 8 * len(column):
            occurs = np.zeros(column.max() + 1, bool)
            occurs[column] = True
            return cls(np.flatnonzero(occurs), (np.cumsum(occurs, dtype=np.int32) - 1)[column])
        values = np.unique(column)
        return cls(values, np.searchsorted(values, column).astype(np.int32))

    def places(self, wanted: Any) -> np.ndarray:
        """Where each of `wanted` is among the values, or -1."""
        return places(self.values, np.atleast_1d(wanted))

    def matches(self, wanted: Any, rows: Rows = slice(None)) -> np.ndarray:
        """For each of `rows`, whether its value is, or is among, `wanted`."""
        found, index = self.places(wanted), self.index[rows]
        if len(found) == 1:
            return np.asarray(index == int(found[0]))
        is_wanted = np.zeros(len(self.values) + 1, bool)  # the extra place takes the -1s
        is_wanted[found] = True
        return np.asarray(is_wanted.take(index))

    def at(self, rows: np.ndarray) -> Coded:
        """The column of these rows, which may repeat."""
        return Coded(self.values, self.index[rows])

    def tally(self, rows: Rows) -> np.ndarray:
        """How many of `rows` have each of the values. Callers must not change the result."""
        index = self.index[rows]
        return self._totals if len(index) == len(self.index) else np.bincount(index, minlength=len(self.values))

    @cached_property
    def _totals(self) -> np.ndarray:
        return np.bincount(self.index, minlength=len(self.values))


@dataclass(frozen=True, eq=False)
class Pairs:
    """What a post can have several of. `post` is a row of the snapshot, in rising order."""

    post: np.ndarray
    item: Coded

    @cached_property
    def example(self) -> np.ndarray:
        """For each of `item.values`, the earliest post that has it."""
        first = np.full(len(self.item.values), self.post.max(initial=0))
        np.minimum.at(first, self.item.index, self.post)
        return first


def places(among: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Where the sorted `among` holds each of `wanted`, or -1."""
    if not len(among) or not len(wanted):
        return np.full(len(wanted), -1)
    at = np.searchsorted(among, wanted).clip(max=len(among) - 1)
    return np.where(among[at] == wanted, at, -1)


def pick(rows: Rows, positions: Any) -> np.ndarray:
    """`rows[positions]`, also for a slice."""
    if not isinstance(rows, slice):
        return np.asarray(rows.take(positions))
    return np.asarray(positions) + rows.start if rows.start else np.asarray(positions)


def narrow(rows: Rows, keep: np.ndarray) -> np.ndarray:
    """Those of `rows` where `keep` is true."""
    return pick(rows, np.flatnonzero(keep))


def run_starts(ordered: np.ndarray) -> np.ndarray:
    """Where each run of equal values begins."""
    begins = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=begins[1:])
    return np.flatnonzero(begins)


def largest(totals: np.ndarray, limit: int) -> np.ndarray:
    """Positions of the highest totals above zero, highest first and earlier first among equals."""
    # Most totals are small and equal, which `np.partition` handles badly. This finds a floor above most of them.
    floor = totals.max(initial=0)
    while floor > 1 and np.count_nonzero(totals >= floor) < limit:
        floor //= 4
    candidates = np.flatnonzero(totals >= max(floor, 1))
    return candidates[np.argsort(-totals[candidates], kind="stable")[:limit]]
