import time
from email.utils import formatdate

import pytest

from monitoring.models import Source
from tests.networks.fixtures import fails_with, holds, skip_the_wait, soon
from tests.networks.server import Answer

ATOM = """<?xml version="1.0" encoding="ISO-8859-7"?>
<feed xmlns="http://www.w3.org/2005/Atom"><title>Ημερησία</title>
<entry><id>tag:1</id><title>Το φεστιβάλ αρχίζει</title><link href="/a/1"/><updated>2026-11-05T20:00:00+02:00</updated>
<content type="html">&lt;p&gt;Με &lt;b&gt;ουρ&lt;/b&gt;ές&lt;/p&gt;&lt;script&gt;x()&lt;/script&gt;</content></entry>
<entry><id>tag:2</id><title>Ο καιρός</title></entry>
</feed>""".encode("iso-8859-7")

NOW = time.time()


def rss(*articles, **headers):
    """Each article is its id, its title and its age in hours."""
    items = (
        f"<item><guid>{key}</guid><title>{title}</title><pubDate>{formatdate(NOW - hours * 3600)}</pubDate></item>"
        for key, title, hours in articles
    )
    return Answer(f'<rss version="2.0"><channel>{"".join(items)}</channel></rss>'.encode(), headers=headers)


@pytest.fixture
def source(event, website, monkeypatch):
    monkeypatch.setattr("monitoring.sources.feeds.POLL_SECONDS", 0.1)
    return event.sources.create(network="feed", address=f"{website.url}/feed")


def test_atom_in_a_legacy_encoding_filtered_by_keyword(event, source, website, collectors):
    Source.objects.update(keywords=["ΦΕΣΤΙΒΑΛ"])
    website.pages["/feed"] = Answer(ATOM)
    with collectors():
        holds(event, "Το φεστιβάλ αρχίζει\nΜε ουρές")
    post = event.posts.get()
    assert (post.keyword, post.author.name, post.url) == ("ΦΕΣΤΙΒΑΛ", "Ημερησία", f"{website.url}/a/1")
    assert post.time.isoformat() == "2026-11-05T18:00:00+00:00"


def test_requests_are_conditional_and_corrections_replace_the_text(event, source, website, collectors):
    website.pages["/feed"] = rss((1, "Opening night", 2), **{"ETag": '"v1"', "Last-Modified": formatdate(NOW)})
    with collectors():
        holds(event, "Opening night")
        website.pages["/feed"], seen = Answer(status=304), len(website.requests)
        soon(lambda: len(website.requests) > seen + 1)
        headers = website.requests[-1].headers
        assert (headers["If-None-Match"], headers["If-Modified-Since"]) == ('"v1"', formatdate(NOW))
        website.pages["/feed"] = rss((2, "Awards", 1), (1, "Opening night, corrected", 2))
        holds(event, "Awards", "Opening night, corrected")
    assert (event.gaps.count(), Source.objects.get().fault) == (0, "")


def test_entries_that_came_and_went_unseen_leave_a_gap(event, source, website, collectors):
    website.pages["/feed"] = rss((1, "One", 50))
    with collectors():
        holds(event, "One")
        website.pages["/feed"] = rss((9, "Nine", 1), (8, "Eight", 2))
        holds(event, "One", "Eight", "Nine")
    assert (event.gaps.get().end - event.gaps.get().start).total_seconds() == 48 * 3600


@pytest.mark.parametrize(("status", "remembered"), [(301, "/new"), (302, "/feed")])
def test_only_a_permanent_move_is_remembered(event, source, website, collectors, status, remembered):
    website.pages = {"/feed": Answer(status=status, headers={"Location": "/new"}), "/new": rss((1, "Moved", 1))}
    with collectors():
        holds(event, "Moved")
    assert Source.objects.get().cursor["url"] == website.url + remembered


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (None, "unreachable"),
        (Answer(b"<html><body>Home page</body></html>"), "garbled"),
        (Answer(status=429, headers={"Retry-After": "30"}), "rate_limited"),
    ],
)
def test_a_failed_fetch_is_tried_again(event, source, website, collectors, answer, fault):
    website.pages["/feed"] = rss((1, "News", 1))
    website.fail_once("/feed", answer)
    with collectors():
        fails_with(source, fault)
        skip_the_wait()
        holds(event, "News")


def test_a_feed_that_is_gone_stops(source, website, collectors):
    website.pages["/feed"] = Answer(status=410)
    with collectors():
        fails_with(source, "gone")
    assert source.state == "stopped"


def test_a_private_address_stops_the_source_before_any_request(source, website, collectors, settings):
    settings.ALLOW_PRIVATE_ADDRESSES = False
    with collectors():
        fails_with(source, "private_address")
    assert (source.state, website.requests) == ("stopped", [])
