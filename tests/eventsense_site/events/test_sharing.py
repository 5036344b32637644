from datetime import timedelta

import pytest

from eventsense_site.models import SummaryLink
from tests.conftest import START

PRAISE = "Winter Harbour is a wonderful film, I love it #WinterHarbour"


@pytest.fixture
def shared(event, client, add_film, add_posts, analyse):
    """The read-only page of an event where one film has the peak, the topic, the hashtag and the reposts."""

    def page(network, hides_rankings):
        add_film("Winter Harbour")
        praise = {
            "network": network,
            "time": START + timedelta(minutes=15),
            "links": ("https://example.org/winter-harbour",),
            "media": ("https://cdn.bsky.app/img/shy.jpg",),
        }
        add_posts(*({"text": f"Queue number {n}", "network": network} for n in range(30)))
        add_posts(*({**praise, "text": f"{PRAISE} {n}", "author": f"shy{n}"} for n in range(20)))
        add_posts({**praise, "text": f"{PRAISE} 0", "is_repost": True, "original_author": "shy0"})
        analyse()
        return client.get(SummaryLink.objects.create(event=event, hides_rankings=hides_rankings).link).text.lower()

    return page


def test_with_the_rankings_hidden_nothing_names_a_film(shared):
    page = shared("x", hides_rankings=True)
    assert "winter" not in page
    assert "about the programme" in page
    assert "a busy spell" in page


def test_nothing_that_bluesky_authors_wrote_is_shown_to_strangers(shared):
    page = shared("bluesky", hides_rankings=False)
    assert [secret for secret in ("shy", "wonderful", "queue number") if secret in page] == []
    assert "winter harbour</a> is the most discussed" in page


def test_otherwise_the_whole_summary_is_shown(shared):
    page = shared("x", hides_rankings=False)
    assert [part for part in ("@shy0", "wonderful", "#winterharbour", "best received") if part not in page] == []
