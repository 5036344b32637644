"""Play old posts through the live path. They keep their own times, and the event's clock follows them."""

import math
import time
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import chain

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from analytics.detection.times import as_time
from analytics.models import Detection
from monitoring.jobs.progress import Progress
from monitoring.jobs.queueing import request_analysis, request_job
from monitoring.jobs.running import run_now
from monitoring.models import Event, Job
from monitoring.readers.records import PostRecord
from monitoring.sources.matching import KeywordMatcher
from monitoring.storing import store

TICK = 0.5  # real seconds between deliveries
LONGEST_WAIT = 4  # real seconds; a longer silence is skipped
MOST_POSTS = 2000  # in a delivery
STEERING_STEP = 15  # of the posts' seconds: how long new keyword pairs may take to reach the filter
WORKER_PATIENCE = 10  # real seconds
LAST_WINDOW = timedelta(days=8)  # longer than any


def play(event: Event, posts: Iterable[PostRecord], speed: float, progress: Progress, total: int = 0) -> int:
    """Deliver `posts`, which are in time order, and return how many were kept.

    If the event has seed keywords, only posts that match those or the active pairs are kept.
    """
    detection = Detection.objects.filter(pk=Detection.objects.get_or_create(event=event)[0].pk)
    done = kept = 0
    clock = None
    try:
        for batch, until in _deliveries(posts, speed, STEERING_STEP if event.keywords else math.inf):
            progress.report(gettext_noop("Replaying"), done, total)
            if clock is None:
                clock = batch[0].time if batch else until
                detection.update(announced_until=clock)
            wanted = _collected(event, batch, clock)
            done, kept, clock = done + len(batch), kept + len(wanted), until
            with transaction.atomic():
                store(event, wanted)
                detection.update(replay_clock=clock, replay_seen=timezone.now())
                if wanted:
                    request_analysis(event)
            if wanted or detection.filter(due__lte=clock).exists():
                _see_through(request_job(event, "live"))
        if clock:
            detection.update(replay_clock=clock + LAST_WINDOW, replay_seen=timezone.now())
            _see_through(request_job(event, "live"))
    finally:
        detection.update(replay_seen=None)
    return kept


def _deliveries(
    posts: Iterable[PostRecord], speed: float, longest: float
) -> Iterator[tuple[list[PostRecord], datetime]]:
    """Batches at the right pace, each with the time before which every post has now been given."""
    waiting = iter(posts)
    if not (upcoming := next(waiting, None)):
        return
    clock, delivered = upcoming.time.timestamp(), time.monotonic() - TICK
    while upcoming:
        first = upcoming.time.timestamp()
        if first - clock > LONGEST_WAIT * speed:
            clock = first - TICK * speed
        target = min(clock + max(TICK, time.monotonic() - delivered) * speed, first + longest)
        batch: list[PostRecord] = []
        following = None
        for post in chain([upcoming], waiting):
            if post.time.timestamp() >= target or len(batch) == MOST_POSTS:
                following = post
                break
            batch.append(post)
        reached = min(target, following.time.timestamp() if following else batch[-1].time.timestamp() + 1)
        time.sleep(max(0, delivered + (reached - clock) / speed - time.monotonic()))
        clock, delivered, upcoming = reached, time.monotonic(), following
        yield batch, as_time(clock)


def _collected(event: Event, posts: list[PostRecord], clock: datetime) -> list[PostRecord]:
    if not event.keywords:
        return posts
    matcher = KeywordMatcher(
        event.keywords, event.keyword_pairs.filter(expires__gt=clock).values_list("first", "second")
    )
    for post in posts:
        post.keyword = matcher.match(post.text, post.author.handle if post.author else "") or ""
    return [post for post in posts if post.keyword]


def _see_through(job: Job) -> None:
    """Wait for detection, so that the clock never runs away from it. Without a worker, run its task here."""
    from monitoring.tasks import run_job_task

    waiting = Job.objects.filter(pk=job.pk, state=Job.State.QUEUED)
    give_up = time.monotonic() + (WORKER_PATIENCE if settings.CELERY_BROKER_URL else 0)
    while waiting.exists() and time.monotonic() < give_up:
        time.sleep(0.05)
    run_job_task.apply([job.pk], throw=True)
    run_now(job)
