"""The period that charts open on, cut into steps of the event's own clock."""

from datetime import datetime, time, timedelta
from math import ceil
from zoneinfo import ZoneInfo

from analytics.summary.scope import Scope

MINUTE, HOUR, DAY = 60, 3600, 86_400
STEPS = (
    *(10, 30),
    *(count * MINUTE for count in (1, 2, 5, 10, 15, 30)),
    *(count * HOUR for count in (1, 2, 3, 6, 12)),
    *(count * DAY for count in (1, 7, 28, 364, 3640)),
)
TREND_STEPS = 32
STRAY_SHARE = 0.01


def period_of(scope: Scope) -> tuple[int, int] | None:
    """The seconds of the first and last post in the filtered period or, as stories are brief, of the chosen topic.

    An end that the reader has not chosen leaves out a few strays, such as an old post that was quoted, if they would
    more than double the length.
    """
    wanted = scope.filter
    times = scope.facts.time[
        scope.selection.rows if wanted.topic else scope.facts.rows_between(wanted.start, wanted.end)
    ]
    if not len(times):
        return None
    strays = int(len(times) * STRAY_SHARE)
    first, early, late, last = (int(times[at]) for at in (0, strays, -1 - strays, -1))
    length = max(late - early, HOUR)
    return (
        early if early - first > length and not wanted.start else first,
        late if last - late > length and not wanted.end else last,
    )


def round_edges(scope: Scope, most: int) -> list[int]:
    """The period in the finest round steps of which it takes about `most`. Empty when it has no posts."""
    if not (period := period_of(scope)):
        return []
    first, last = period
    return edges(first, last, next((step for step in STEPS if last - first < step * most), STEPS[-1]), scope.event.zone)


def edges(first: int, last: int, step: int, zone: ZoneInfo) -> list[int]:
    """Round local times, from at or before `first` to after `last`. A day lasts 23 or 25 hours when clocks change."""
    start = datetime.fromtimestamp(first, zone)
    into_day = start.hour * HOUR + start.minute * MINUTE + start.second
    if step <= HOUR:
        return list(range(first - into_day % step, last + step + 1, step))
    edge = datetime.combine(start.date(), time(), zone) + timedelta(seconds=into_day - into_day % step)
    found = [min(first, int(edge.timestamp()))]
    while found[-1] <= last:
        edge += timedelta(seconds=step)
        found.append(int(edge.timestamp()))
    return found


def trend_edges(scope: Scope) -> list[int]:
    """Equal steps for sparklines, which have no axis and so need no round times."""
    first, last = period_of(scope) or (0, 0)
    step = ceil((last + 1 - first) / TREND_STEPS)
    return [first + step * at for at in range(TREND_STEPS + 1)]


def period_parameters(scope: Scope, start: int, end: int) -> dict[str, datetime]:
    """The filters that lead to a step's posts. The first and last steps can reach past the reader's own period."""
    wanted = scope.filter
    return {
        "since": scope.local(max(start, ceil(wanted.start.timestamp())) if wanted.start else start),
        "until": scope.local(min(end, ceil(wanted.end.timestamp())) if wanted.end else end),
    }
