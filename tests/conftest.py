import os
import shutil
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from django.contrib.auth.models import User
from django.test import Client
from hypothesis import settings as hypothesis_settings

from entities.models import Entity
from monitoring.jobs.running import run_job
from monitoring.models import Event, Job, Membership, Post, Role, Stale
from monitoring.readers.records import AuthorRecord, PostRecord
from monitoring.storing import store

pytest_plugins = ["tests.browser", "tests.services", "tests.networks.fixtures", "tests.judged", "tests.festival"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
hypothesis_settings.load_profile("seeded")

START = datetime(2026, 11, 5, 18, tzinfo=UTC)
PASSWORD = "correct horse battery"


def pytest_sessionfinish(session):
    """Continuous integration has every program, so a skip there is a hole in the tests."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("EVENTSENSE_TESTS_SKIP_NOTHING") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def _no_uploads_left_over(settings):
    yield
    shutil.rmtree(settings.MEDIA_ROOT, ignore_errors=True)


@pytest.fixture
def event(db):
    """With the papers' quick methods. Set `event.methods` for others."""
    methods = {"sentiment": "naive-bayes", "topics": "nearest-neighbour", "live": "off"}
    return Event.objects.create(slug="fest", name="Harbour Festival", timezone="Europe/Athens", methods=methods)


@pytest.fixture
def member(event):
    """`member(Role.VIEWER)` makes a user with that role, on `event` unless another is given."""
    numbers = count(1)

    def make(role=Role.ORGANISER, of=None):
        user = User.objects.create_user(f"{role.name.lower()}{next(numbers)}", password=PASSWORD)
        Membership.objects.create(event=of or event, user=user, role=role)
        return user

    return make


@pytest.fixture
def client_of(member):
    """`client_of(Role.VIEWER)` is a signed-in test client, with its `user`."""

    def make(role=Role.ORGANISER, of=None):
        client = Client()
        client.user = member(role, of)
        client.force_login(client.user)
        return client

    return make


@pytest.fixture
def add_posts(event):
    """Stores posts a minute apart, each by its own author. Each is a text, or a dict of `PostRecord` fields."""
    numbers = count()

    def add(*posts, to=None):
        records = []
        for post, number in zip(posts, numbers, strict=False):
            fields = {"source_id": f"p{number}", "time": START + timedelta(minutes=number), "author": f"fan{number}"}
            fields |= {"text": post} if isinstance(post, str) else post
            for name in ("author", "original_author"):
                if isinstance(fields.get(name), str):
                    fields[name] = AuthorRecord(fields[name])
            records.append(PostRecord(**fields))
        return list(Post.objects.filter(pk__in=store(to or event, records).new).order_by("pk"))

    return add


@pytest.fixture
def add_film(event):
    def add(title, **fields):
        fields = {"key": title.lower().replace(" ", "-"), "titles": {"": title}, **fields}
        film = Entity.objects.create(event=event, title=title, **fields)
        event.texts.mark_stale(event, Stale.LINKS)
        return film

    return add


@pytest.fixture
def run_jobs(db):
    """Runs jobs until none is waiting, as a worker would, and fails if one of them does."""

    def run():
        while job := Job.objects.filter(state=Job.State.QUEUED).first():
            assert run_job(job.pk)
            ended = Job.objects.filter(pk=job.pk).first()
            assert ended is None or ended.state in (Job.State.DONE, Job.State.CANCELLED), ended.error

    return run


@pytest.fixture
def analyse(event, run_jobs):
    from monitoring.jobs.queueing import request_analysis

    def run(of=None):
        request_analysis(of or event)
        run_jobs()

    return run
