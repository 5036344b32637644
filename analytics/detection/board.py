"""What the live page and the wall show."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Q, QuerySet

from analytics.facts import tallies
from analytics.facts.measures import Counts
from analytics.models import Detection, Moment, MomentMark, Status
from analytics.readings import read_texts
from analytics.summary.periods import DAY, HOUR, MINUTE, STEPS, edges
from analytics.summary.scope import Scope
from analytics.summary.timeline import Timeline, buckets
from monitoring.models import Event, Post

POSTS_READ = 30  # of each moment, for its entities and sentiment
MOST_ENTITIES = 4
CHART_POSTS = 500
CHART_STEPS = 60
ON_THE_WALL = 5


@dataclass(frozen=True)
class MomentCard:
    moment: Moment
    counts: Counts
    entities: list[tuple[int, str]]  # id and title
    repeats: int
    is_approved: bool
    label: str


@dataclass(frozen=True)
class Pace:
    """The latest posts. `is_current` is false when the event has gone quiet, and the chart ends at its last post."""

    timeline: Timeline
    counts: Counts
    is_current: bool


def detection_of(event: Event) -> Detection:
    return Detection.objects.filter(event=event).first() or Detection(event=event)


def listed_moments(event: Event, clock: datetime, *, set_aside: bool = False) -> QuerySet[Moment]:
    """Newest first: the news, or what was set aside. A window that is still open stays hidden."""
    moments = event.moments.set_aside() if set_aside else event.moments.news()
    # Posts dated far ahead come from a file, whose windows no clock is about to close.
    still_open = Q(time__gt=clock, window__start__lte=clock + timedelta(hours=1))
    return moments.exclude(still_open).select_related("mark", "event").order_by("-time", "pk")


def moment_cards(event: Event, moments: Sequence[Moment]) -> list[MomentCard]:
    """Entities and sentiment are read now, for detection does not wait for them."""
    wanted = {pk for moment in moments for pk in moment.posts[:POSTS_READ]}
    text_ids = dict(Post.objects.filter(pk__in=wanted).values_list("pk", "text"))
    readings = read_texts(event, set(text_ids.values()))
    mentioned = {entity.id for reading in readings.values() for entity in reading.entities}
    titles = dict(event.entities.filter(pk__in=mentioned).values_list("pk", "title"))
    later = event.moments.filter(story__in={moment.story for moment in moments})
    sizes = dict(later.values_list("story").annotate(Count("pk")))

    def card(moment: Moment) -> MomentCard:
        own = [reading for pk in moment.posts[:POSTS_READ] if (reading := readings.get(text_ids.get(pk, 0)))]
        entities = Counter(entity.id for reading in own for entity in reading.entities if entity.id in titles)
        fewest = max(len(own) / 4, min(len(own), 2))  # one post's aside is not what a moment is about
        mark = getattr(moment, "mark", MomentMark())
        return MomentCard(
            moment,
            Counts(**Counter(reading.sentiment or "unjudged" for reading in own)),
            [(pk, titles[pk]) for pk, count in entities.most_common(MOST_ENTITIES) if count >= fewest],
            sizes.get(moment.story, 1) - 1,
            mark.is_approved,
            mark.label,
        )

    return [card(moment) for moment in moments]


def approved_marks(event: Event) -> list[MomentMark]:
    """For the wall, newest first. They hold the words as they were when approved."""
    marks = event.moment_marks.filter(is_approved=True, moment__isnull=False).exclude(label=Status.SPAM)
    return list(marks.order_by("-time", "pk")[:ON_THE_WALL])


def pace(event: Event, clock: datetime) -> Pace | None:
    """From half an hour to a day, as much as it takes to hold some hundreds of posts."""
    scope = Scope(event)
    times, now = scope.facts.time, int(clock.timestamp())
    if not len(times):
        return None
    arrived = times[: times.searchsorted(now + MINUTE)] if times[0] <= now else times
    is_current = abs(now - int(arrived[-1])) < 2 * HOUR
    last = max(now, int(arrived[-1])) if is_current else int(arrived[-1])
    length = min(max(last - int(arrived[-CHART_POSTS:][0]), 30 * MINUTE), DAY)
    step = next(step for step in STEPS if length <= step * CHART_STEPS)
    bounds = edges(last - step * CHART_STEPS, last, step, event.zone)
    counts = tallies.counts(scope.selection.between(bounds[0], bounds[-1]))
    return Pace(Timeline(buckets(scope, bounds)), counts, is_current)
