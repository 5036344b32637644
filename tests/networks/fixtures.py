import os
from contextlib import contextmanager
from threading import Event as Signal
from threading import Thread

import pytest
from django.utils import timezone

from monitoring.models import Source
from tests.networks.bluesky import BlueskyApi, Jetstream
from tests.networks.mastodon import Mastodon
from tests.networks.server import LocalServer
from tests.networks.x import X
from tests.services import Installation, wait_until


@pytest.fixture
def website(settings):
    settings.ALLOW_PRIVATE_ADDRESSES = True
    with LocalServer() as server:
        yield server


@pytest.fixture
def bluesky_api(settings):
    with BlueskyApi() as server:
        settings.BLUESKY_PUBLIC_URL = settings.BLUESKY_ACCOUNT_URL = server.url
        yield server


@pytest.fixture
def jetstream(settings, bluesky_api):
    with Jetstream() as server:
        settings.JETSTREAM_URLS = [server.url]
        yield server


@pytest.fixture
def mastodon(settings, monkeypatch):
    monkeypatch.setattr("monitoring.sources.mastodon.POLL_SECONDS", 0.3)
    monkeypatch.setattr("monitoring.sources.mastodon.SECONDS_PER_REQUEST", 0)
    with Mastodon() as server:
        settings.MASTODON_URL = server.url
        yield server


@pytest.fixture
def x(settings, monkeypatch):
    for name in ("collector.SEARCH_LAG_SECONDS", "collector.SECONDS_PER_SEARCH", "compliance.POLL_SECONDS"):
        monkeypatch.setattr(f"monitoring.sources.x.{name}", 0)
    with X() as server:
        settings.X_URL = f"{server.url}/2"
        yield server


@pytest.fixture
def collectors(transactional_db):
    """`with collectors():` runs what `eventsense collect` runs, in this process."""
    from monitoring.collecting.supervising import run_collectors

    @contextmanager
    def running():
        stop = Signal()
        supervisor = Thread(target=run_collectors, args=[stop])
        supervisor.start()
        try:
            yield
        finally:
            stop.set()
            supervisor.join()

    return running


@pytest.fixture
def product(transactional_db, settings, jetstream, bluesky_api, mastodon):
    """Starts real `eventsense` processes on the tests' own database, with local servers for networks."""
    database = settings.DATABASES["default"]
    url = os.environ["DATABASE_URL"] and f"{os.environ['DATABASE_URL'].rpartition('/')[0]}/{database['NAME']}"
    networks = {"JETSTREAM": jetstream.url, "BLUESKY_PUBLIC": bluesky_api.url, "MASTODON": mastodon.url}
    environment = {f"EVENTSENSE_{name}_URL": address for name, address in networks.items()}
    installation = Installation(settings.HOME, DATABASE_URL=url, EVENTSENSE_ALLOW_PRIVATE_ADDRESSES="1", **environment)
    yield installation
    installation.stop()


def texts(event):
    return sorted(event.posts.values_list("text__content", flat=True))


def soon(condition):
    return wait_until(condition, seconds=90, pause=0.05)


def holds(event, *expected):
    """Wait until the event's posts are exactly these, so that one lost or doubled fails the test."""
    try:
        soon(lambda: texts(event) == sorted(expected))
    except AssertionError:
        assert texts(event) == sorted(expected), [source.problem for source in event.sources.all()]


def fails_with(source, fault):
    """Wait for the fault, and return how many seconds the source is to wait after it."""
    soon(Source.objects.filter(pk=source.pk, fault=fault).exists)
    source.refresh_from_db()
    return round((source.retry_at - source.fault_time).total_seconds(), 2) if source.retry_at else None


def skip_the_wait():
    Source.objects.update(retry_at=timezone.now())
