"""Posts over time, by sentiment."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import pairwise

from analytics.facts import tallies
from analytics.facts.measures import Counts
from analytics.summary.peaks import Peak, labelled_peaks
from analytics.summary.periods import DAY, edges, period_of, period_parameters, round_edges
from analytics.summary.scope import Scope

MOST_STEPS = 100
MOST_DAYS = 92


@dataclass(frozen=True)
class Bucket:
    start: datetime
    end: datetime
    counts: Counts
    url: str


@dataclass(frozen=True)
class MissedPeriod:
    """A source was down, and its posts could not be fetched afterwards."""

    network: str
    start: datetime
    end: datetime


@dataclass(frozen=True)
class Timeline:
    buckets: list[Bucket] = field(default_factory=list)
    peaks: list[Peak] = field(default_factory=list)
    gaps: list[MissedPeriod] = field(default_factory=list)
    strays: int = 0  # posts that lie far outside the buckets


def timeline(scope: Scope) -> Timeline:
    bounds = round_edges(scope, MOST_STEPS)
    if not bounds:
        return Timeline()
    steps = buckets(scope, bounds)
    sizes = [step.counts.posts for step in steps]
    gaps = scope.event.gaps.overlapping(steps[0].start, steps[-1].end)
    if scope.filter.network:
        gaps = gaps.filter(network=scope.filter.network)
    zone = scope.event.zone
    return Timeline(
        steps,
        labelled_peaks(scope, bounds, sizes),
        [MissedPeriod(gap.network, gap.start.astimezone(zone), gap.end.astimezone(zone)) for gap in gaps[:MOST_STEPS]],
        strays=len(scope.selection) - sum(sizes),
    )


def days(scope: Scope) -> list[Bucket]:
    """The event's days that have posts; the latest `MOST_DAYS` of a longer period."""
    if not (period := period_of(scope)):
        return []
    first, last = period
    bounds = edges(max(first, last - (MOST_DAYS - 1) * DAY), last, DAY, scope.event.zone)
    return [day for day in buckets(scope, bounds) if day.counts.posts]


def buckets(scope: Scope, bounds: Sequence[int]) -> list[Bucket]:
    return [
        Bucket(
            scope.local(start),
            scope.local(end),
            counts,
            scope.posts_url(**period_parameters(scope, start, end)) if counts.posts else "",
        )
        for (start, end), counts in zip(
            pairwise(bounds), tallies.counts_between(scope.selection, tuple(bounds)), strict=True
        )
    ]
