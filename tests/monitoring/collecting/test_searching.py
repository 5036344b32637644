from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from monitoring.collecting.searching import forget_unused_passwords, request_search
from monitoring.jobs.running import run_job
from monitoring.models import Job, Source
from tests.networks.bluesky import BlueskyApi
from tests.networks.fixtures import texts
from tests.networks.server import Answer


@pytest.fixture
def search(event, client_of, bluesky_api):
    source = event.sources.create(network="bluesky", keywords=["#fest"])

    def ask(password=BlueskyApi.PASSWORD):
        form = {"days": 2, "login": "us.example.org", "app_password": password}
        assert client_of().post(reverse("source-search", args=[event.slug, source.pk]), form).status_code == 302
        assert password not in Source.objects.get().encrypted_token
        run_job(Job.objects.get(kind="search").pk)
        assert Source.objects.get().encrypted_token == ""
        return Job.objects.get(kind="search")

    return ask


def test_search_goes_on_past_a_short_cursor_an_expired_token_and_a_rate_limit(event, bluesky_api, search):
    for hours in [*range(1, 15), 60]:
        bluesky_api.add_post(f"{hours} #fest", ago=hours * 3600)
    now = timezone.now()
    for days in (1, 5):
        event.gaps.create(network="bluesky", start=now - timedelta(days=days), end=now - timedelta(days=days, hours=-1))
    bluesky_api.fail_once("searchPosts", Answer({"error": "ExpiredToken"}, 400))
    bluesky_api.fail_once("searchPosts", Answer(status=429, headers={"Retry-After": "1"}))

    assert search().state == "done"
    assert texts(event) == sorted(f"{hours} #fest" for hours in range(1, 15))
    assert set(event.posts.values_list("keyword", "likes")) == {("#fest", 4)}
    assert (len(bluesky_api.asked("createSession")), len(bluesky_api.asked("refreshSession"))) == (1, 1)
    assert event.gaps.get().start == now - timedelta(days=5)


def test_a_wrong_password_is_named_and_leaves_the_stream_running(search):
    assert search("wrong").error == "The token or password was not accepted. (HTTP 401)"
    assert (Source.objects.get().state, Source.objects.get().fault) == ("running", "bad_credentials")


def test_a_search_that_is_cancelled_while_it_waits_leaves_no_password(event):
    request_search(event.sources.create(network="bluesky"), event.created, "ann.example", "secret")
    forget_unused_passwords()
    assert event.sources.get().encrypted_token
    event.jobs.get().cancel()
    forget_unused_passwords()
    assert not event.sources.get().encrypted_token
