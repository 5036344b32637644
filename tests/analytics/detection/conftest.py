from datetime import timedelta

import pytest
from django.utils import timezone

from analytics.detection.announcing import moment_announced
from analytics.detection.results import window_rows
from analytics.detection.times import as_time
from monitoring.jobs.queueing import request_job
from monitoring.jobs.running import run_now
from monitoring.models import Event
from monitoring.readers.records import AuthorRecord, PostRecord
from monitoring.storing import store
from tests.analytics.live.streams import OPENING

METHODS = {"linking": "off", "sentiment": "off", "topics": "off"}


def at(second):
    return as_time(OPENING + second)


def records(*streams):
    """The posts of `tests.analytics.live.streams`, in time order."""
    posts = sorted(post for stream in streams for post in stream)
    return [
        PostRecord(f"{author}-{second}", at(second), text, author=AuthorRecord(author))
        for second, text, author in posts
    ]


def detect(event):
    run_now(request_job(event, "live"))


def rows(event):
    return list(window_rows(event))


def analysed_at_once(like, posts):
    """The windows of another event that got all of `posts` in one file."""
    other = Event.objects.create(slug=f"whole-{Event.objects.count()}", name="Whole", methods=like.methods)
    for entity in like.entities.all():
        other.entities.create(key=entity.key, title=entity.title, titles=entity.titles)
    store(other, posts)
    detect(other)
    return rows(other)


@pytest.fixture
def event(event):
    event.methods = METHODS
    event.save()
    event.entities.create(key="apollon", title="Apollon", titles={"": "Apollon"})
    return event


@pytest.fixture(autouse=True)
def _short_stretches(monkeypatch):
    """So that a few hundred posts cross several checkpoints."""
    monkeypatch.setattr("analytics.detection.stretches.STRETCH", 50)
    monkeypatch.setattr("analytics.detection.stretches.LONG_STRETCH", 150)


@pytest.fixture
def set_clock(monkeypatch):
    """`set_clock(60)` makes it a minute into the stream. It starts a month after."""

    def move(second):
        monkeypatch.setattr(timezone, "now", lambda: at(second))

    move(timedelta(days=30).total_seconds())
    return move


@pytest.fixture
def arrive(event, set_clock):
    """`arrive(posts, 0, 60)` delivers the posts of that minute, and detects just after its end."""

    def deliver(posts, start, stop):
        set_clock(stop + 3)
        store(event, [post for post in posts if at(start) <= post.time < at(stop)])
        detect(event)

    return deliver


@pytest.fixture
def announced():
    """The keywords of each announcement."""
    heard = []

    def listen(moment, **_):
        heard.append(moment.keywords)

    moment_announced.connect(listen)
    yield heard
    moment_announced.disconnect(listen)
