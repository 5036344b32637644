from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qsl, urlsplit

import pytest

from analytics.summary.scope import Scope
from analytics.summary.timeline import days, timeline
from analytics.summary.totals import totals
from monitoring.models import Event, Post, Role
from tests.conftest import START


@pytest.fixture
def found(event):
    def texts(**query):
        ids = Scope.from_query(event, query).selection.post_ids.tolist()
        return [post.text.content for post in Post.objects.filter(pk__in=ids).order_by("time")]

    return texts


def test_filters_combine(add_film, say, found):
    salt = add_film("Salt", properties={"section": "Open: Horizons; Youth", "a__b": "c"})
    home = add_film("Home", kind="series", properties={"section": "Youth"})
    say("Salt is superb", "positive", about=salt, author="Anna", network="x")
    say("Salt is dreary", "negative", about=salt, language="el")
    say("Home is dreary", "negative", about=home)
    say("Rain again", "negative", is_repost=True, original_author="anna")

    assert found(property="section:Open: Horizons") == found(property="a__b:c") == ["Salt is superb", "Salt is dreary"]
    assert found(property="section:Youth", sentiment="negative") == ["Salt is dreary", "Home is dreary"]
    assert found(property="section:Youth", sentiment="negative", language="el") == ["Salt is dreary"]
    assert found(kind="series") == ["Home is dreary"]
    assert found(handle="@ANNA") == found(network="x") == ["Salt is superb"]
    assert found(reposts="only") == found(about="other") == ["Rain again"]
    assert found(kind="series", entity=salt.pk) == found(handle="nobody") == found(property="section") == []


def test_search_ignores_case_and_accents_in_greek_too(say, found):
    say("Η ΠΡΟΒΟΛΗ άρχισε #Βραβεία", "positive")
    say("Ο ΚΑΛΟΣ καφές, ένα προϊόν", "negative")
    assert found(q="προβολή ΑΡΧΙΣΕ") == found(q="προβ*") == found(hashtag="#ΒΡΑΒΕΙΑ") == ["Η ΠΡΟΒΟΛΗ άρχισε #Βραβεία"]
    assert found(q="καλός ΚΑΦΕΣ προιον") == ["Ο ΚΑΛΟΣ καφές, ένα προϊόν"]
    assert found(q="προβολή", sentiment="negative") == found(q="?!") == []


def test_search_finds_nothing_of_another_event(event, say):
    say("Confidential")
    other = Event.objects.create(slug="other", name="Other")
    assert len(Scope.from_query(other, {"q": "confidential"}).selection) == 0


def test_the_address_of_a_merged_topic_still_works(event, say, found):
    kept = event.topics.create(title="Kept")
    say("No picture", topic=kept)
    assert found(topic=event.topics.create(merged_into=kept).pk) == ["No picture"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("since=yesterday", "Write a date or a time"),
        ("until=9999-12-31", "This year is out of range."),
        ("since=2026-11-06&until=2026-11-05", "The period must end after it starts."),
        ("entity=salt", "Enter a whole number."),
        (f"author={2**64}", "less than or equal to"),
        ("sentiment=<b>furious", "&lt;b&gt;furious is not one of the available choices"),
        ("q=a%00b", "Null characters are not allowed."),
    ],
)
def test_a_bad_filter_is_explained(query, cause, client_of):
    viewer = client_of(Role.VIEWER)
    page = viewer.get(f"/events/fest/posts/?{query}")
    assert (page.status_code, cause in page.text, "Clear the filters" in page.text) == (400, True, True)
    assert viewer.get(f"/api/events/fest/posts/?{query}").status_code == 400


def test_days_and_times_are_the_events_own(event, say, found):
    say("Before midnight", time=datetime(2026, 11, 5, 21, 59, tzinfo=UTC))
    say("At midnight", time=datetime(2026, 11, 5, 22, 0, tzinfo=UTC))
    assert found(until="2026-11-05") == found(until="2026-11-06T00:00") == ["Before midnight"]
    assert found(since="2026-11-06") == found(since="2026-11-05T22:00+00:00") == ["At midnight"]
    assert [(day.start.day, day.counts.posts) for day in days(Scope(event))] == [(5, 1), (6, 1)]


@pytest.mark.parametrize(
    ("zone", "start", "hours"),
    [
        ("Europe/Athens", datetime(2026, 10, 23, 21, tzinfo=UTC), [24, 25, 24]),
        ("Europe/Athens", datetime(2026, 3, 27, 22, tzinfo=UTC), [24, 23, 24]),
        ("America/Santiago", datetime(2026, 9, 5, 4, tzinfo=UTC), [24, 23, 24]),  # a day without a midnight
        ("Asia/Kathmandu", datetime(2026, 3, 27, 18, 15, tzinfo=UTC), [24, 24, 24]),
    ],
)
def test_every_step_leads_to_its_posts_when_clocks_change(zone, start, hours, event, add_posts, say):
    event.timezone = zone
    event.save()
    add_posts(*({"text": "Tick", "time": start + timedelta(minutes=30 * n)} for n in range(1, 2 * sum(hours))))
    say("Tick", time=start)
    whole = Scope(event)
    assert [day.counts.posts / 2 for day in days(whole)] == hours
    for scope in (whole, Scope.from_query(event, {"since": (start + timedelta(hours=20)).isoformat()})):
        steps = timeline(scope).buckets
        assert sum(step.counts.posts for step in steps) == len(scope.selection)
        for step in steps:
            behind = Scope.from_query(event, dict(parse_qsl(urlsplit(step.url).query)))
            assert len(behind.selection) == step.counts.posts, step.url


def test_the_chart_opens_on_the_period_that_holds_the_posts(event, say):
    say("Waiting", times=120)
    say("Quoted from long ago", time=START - timedelta(days=900))
    drawn = timeline(Scope(event))
    assert (drawn.buckets[0].start, drawn.strays) == (START, 1)


def test_a_period_is_compared_with_the_one_before(event, say):
    say("Monday", times=4, time=START)
    say("Tuesday", times=5, time=START + timedelta(days=1))
    assert totals(Scope.from_query(event, {"since": "2026-11-06", "until": "2026-11-06"})).change == 0.25
