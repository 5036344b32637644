"""The timeline's peaks, and what each was about."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import reduce
from math import sqrt
from operator import or_
from statistics import median

from django.db.models import Q

from analytics.facts import tallies
from analytics.facts.selection import Filter, Selection
from analytics.summary.periods import HOUR, period_parameters
from analytics.summary.scope import Scope

MOST_PEAKS = 6
NEIGHBOURS = 8  # steps on each side that say what is usual
MIN_POSTS = 5
MIN_RISE = 1.25
MIN_SHARE = 0.15  # of a peak's posts, for a topic or entity to name it
DETECTION_LAG = timedelta(seconds=30)  # a moment is dated by the end of its window


@dataclass(frozen=True)
class Peak:
    start: datetime
    end: datetime
    posts: int
    label: str  # empty when nothing stands out
    url: str


def find_peaks(sizes: Sequence[int]) -> list[int]:
    """Positions, in order, of the highest points that stand clear of their surroundings and of chance."""
    found: list[int] = []
    highest = max(sizes, default=0)
    room = max(2, len(sizes) // 25)  # keeps their marks apart on a phone
    for at in sorted(range(len(sizes)), key=lambda at: -sizes[at]):
        if len(found) == MOST_PEAKS or sizes[at] < MIN_POSTS:
            break
        usual = median(sizes[max(0, at - NEIGHBOURS) : at + NEIGHBOURS + 1])
        if sizes[at] == highest:  # the top of a broad hill is hardly above its neighbours
            usual = min(usual, median(sizes))
        is_top = sizes[at] == max(sizes[max(0, at - 1) : at + 2])
        # Counts that vary only by chance have a standard deviation of their square root.
        is_clear = sizes[at] >= max(MIN_RISE * usual, usual + 3 * sqrt(usual))
        if is_top and is_clear and all(abs(at - other) >= room for other in found):
            found.append(at)
    return sorted(found)


def labelled_peaks(scope: Scope, edges: Sequence[int], sizes: Sequence[int]) -> list[Peak]:
    """Each is named by its biggest live moment or its leading topic, or else by the entity that rose most."""
    periods = [(edges[at], edges[at + 1]) for at in find_peaks(sizes)]
    if not periods:
        return []
    parts = [scope.selection.between(*period) for period in periods]
    topics, entities = [_leading_topic(scope, part) for part in parts], [_rising_entity(scope, part) for part in parts]
    topic_titles = dict(scope.event.topics.filter(pk__in=topics, hidden=False).values_list("pk", "title"))
    entity_titles = dict(scope.event.entities.filter(pk__in=entities).values_list("pk", "title"))
    return [
        Peak(
            scope.local(start),
            scope.local(end),
            len(part),
            _label(end - start, moment, topic_titles.get(topic, ""), entity_titles.get(entity, "")),
            scope.posts_url(**period_parameters(scope, start, end)),
        )
        for (start, end), part, moment, topic, entity in zip(
            periods, parts, _moments(scope, periods), topics, entities, strict=True
        )
    ]


def _label(seconds: int, moment: str, topic: str, entity: str) -> str:
    """A moment lasts minutes, so a topic says more about a step of hours."""
    return (moment or topic or entity) if seconds < HOUR else (topic or moment or entity)


def _moments(scope: Scope, periods: Sequence[tuple[int, int]]) -> list[str]:
    # Moments describe all of the event's posts, so they would mislabel a part of them.
    if scope.filter != Filter(scope.filter.start, scope.filter.end):
        return [""] * len(periods)
    ranges = [(scope.local(start), scope.local(end) + DETECTION_LAG) for start, end in periods]
    during = reduce(or_, (Q(time__gt=start, time__lte=end) for start, end in ranges))
    moments = list(scope.event.moments.news().filter(during).defer("posts").order_by("-size", "time")[:100])
    return [next((str(moment) for moment in moments if start < moment.time <= end), "") for start, end in ranges]


def _leading_topic(scope: Scope, part: Selection) -> int:
    if scope.filter.topic:
        return 0
    return next((pk for pk, counts in tallies.by_topic(part, 1).items() if counts.posts >= MIN_SHARE * len(part)), 0)


def _rising_entity(scope: Scope, part: Selection) -> int:
    """By posts above its usual share, or the two teams would name every peak of a match."""
    usual, share = tallies.most_mentioned(scope.selection, 100), len(part) / len(scope.selection)
    rises = {
        pk: posts - share * usual.get(pk, 0)
        for pk, posts in tallies.most_mentioned(part, 10).items()
        if posts >= max(MIN_SHARE * len(part), MIN_RISE * share * usual.get(pk, 0)) and (pk,) != scope.filter.entities
    }
    return max(rises, key=rises.__getitem__, default=0)
