"""What happens when the clock passes a window's end: its news is announced, and its keywords go to the sources."""

from datetime import datetime, timedelta

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from analytics.detection.marks import mark_moment
from analytics.models import Detection, Moment, Window
from analytics.models.live import WATERMARK
from monitoring.jobs.queueing import request_job
from monitoring.models import Event, KeywordPair

LIVE_FOR = timedelta(minutes=3)  # a moment found later than this after its window's end is history
SHORTEST_PAIR_LIFE = timedelta(minutes=5)

# Sent with `event` and `moment`, once per moment, inside the transaction that records the announcement.
moment_announced = Signal()


@transaction.atomic
def announce(detection: Detection, clock: datetime) -> None:
    """Call it once the windows account for every post that had arrived by `clock`."""
    event = detection.event
    event.lock()
    since = clock - LIVE_FOR
    if detection.announced_until:
        # A fast replay's clock leaps, and all that it leaps over is live.
        since = detection.announced_until if detection.is_replaying else max(since, detection.announced_until)
    news = event.moments.news().filter(time__gt=since, time__lte=clock, window__is_cut_short=False)
    for moment in news.exclude(mark__is_announced=True).order_by("time", "pk"):
        mark_moment(moment, is_announced=True)
        moment_announced.send(Moment, event=event, moment=moment)
    windows = event.windows.filter(is_cut_short=False)
    _steer_sources(event, windows.filter(end__lte=clock).last(), clock)
    due = windows.filter(end__gt=clock).values_list("end", flat=True).first()
    Detection.objects.filter(pk=detection.pk).update(due=due)


def close_due_windows() -> None:
    """The scheduler's duty. Without it, a window would wait for the next post."""
    for detection in Detection.objects.filter(due__lte=timezone.now() - WATERMARK):
        if detection.is_replaying:
            continue
        # Clearing it first means that a job that keeps failing is not asked for every second.
        with transaction.atomic():
            Detection.objects.filter(pk=detection.pk, due=detection.due).update(due=None)
            request_job(detection.event, "live")


def _steer_sources(event: Event, window: Window | None, clock: datetime) -> None:
    wanted = []
    if window:
        expires = window.end + max(SHORTEST_PAIR_LIFE, 2 * (window.end - window.start))
        wanted = [(first, second, expires) for first, second in window.pairs if expires > clock]
    if wanted != list(event.keyword_pairs.values_list("first", "second", "expires")):
        event.keyword_pairs.all().delete()
        KeywordPair.objects.bulk_create(
            KeywordPair(event=event, first=first, second=second, expires=expires) for first, second, expires in wanted
        )
