import gzip
import time
from email.utils import formatdate

import pytest
from django.conf import settings

from monitoring.sources.bluesky import jetstream
from monitoring.sources.faults import SourceError
from monitoring.sources.web import LARGEST_BODY, Web, seconds_to_wait
from tests.networks.bluesky import iso
from tests.networks.server import Answer, LocalServer


@pytest.fixture
def web():
    with Web(guarded=False) as web:
        yield web


def test_tests_cannot_reach_a_real_network_by_default(web):
    urls = [settings.BLUESKY_PUBLIC_URL, settings.BLUESKY_ACCOUNT_URL, settings.MASTODON_URL, settings.X_URL]
    assert {*urls, *settings.JETSTREAM_URLS} == {"nowhere:"}
    with pytest.raises(SourceError, match="UnsupportedProtocol"):
        web.get(f"{settings.X_URL}/tweets")
    with pytest.raises(SourceError, match="InvalidURI"):
        jetstream.check(settings.JETSTREAM_URLS[0])


def test_a_token_does_not_follow_a_redirect_to_another_server(web, website):
    web.token = "secret"
    with LocalServer() as other:
        other.pages["/"], website.pages["/"] = Answer([]), Answer(status=307, headers={"Location": other.url})
        assert web.get(website.url) == []
    assert (website.requests[0].token, other.requests[0].token) == ("secret", "")


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (Answer(status=302, headers={"Location": "/"}), "refused"),
        (Answer(status=302, headers={"Location": "gopher:hole"}), "refused"),
        (Answer(gzip.compress(bytes(LARGEST_BODY + 1)), headers={"Content-Encoding": "gzip"}), "garbled"),
    ],
    ids=["loop", "other scheme", "too large"],
)
def test_unreasonable_answers_are_refused(web, website, answer, fault):
    website.pages["/"] = answer
    with pytest.raises(SourceError, match=fault):
        web.request("GET", website.url)


def test_each_network_s_way_of_asking_for_a_wait():
    then = time.time() + 600
    asked = {"retry-after": formatdate(then), "ratelimit-reset": str(int(then)), "x-ratelimit-reset": iso(then)}
    assert all(500 < seconds_to_wait({name: value}) <= 600 for name, value in asked.items())
    assert seconds_to_wait({"x-rate-limit-reset": str(int(then)), "x-rate-limit-remaining": "49"}) == 0
    assert [seconds_to_wait({"retry-after": value}) for value in ("30", "soon", "9" * 30)] == [30, 0, 24 * 3600]
