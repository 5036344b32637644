from datetime import timedelta
from decimal import Decimal
from itertools import count

import pytest
from django.utils import timezone

from analytics.alerts.post_watch import watch_posts
from analytics.alerts.source_watch import watch_sources
from analytics.models import AlertRules, Verdict
from monitoring.models import Source
from monitoring.readers.records import AuthorRecord
from monitoring.retention import erase_handle
from monitoring.storing import text_digest


def ago(minutes):
    return timezone.now() - timedelta(minutes=minutes)


@pytest.fixture
def write(event, add_posts, analyse):
    """Stores and analyses posts. Their sentiment is given as a verdict, so no test rests on a classifier."""
    event.methods = dict.fromkeys(["linking", "sentiment", "topics", "live"], "off")
    event.save()
    numbers = count()

    def add(text, times=1, sentiment="neutral", minutes_ago=1, about=None, **fields):
        texts = [f"{text} {next(numbers)}" for _ in range(times)]
        for each in texts:
            entities = [about.key] if about else None
            Verdict.objects.create(event=event, digest=text_digest(each), sentiment=sentiment, entities=entities)
        posts = add_posts(*({"text": each, "time": ago(minutes_ago), **fields} for each in texts))
        analyse()
        return posts

    return add


def headlines(event):
    return [str(alert) for alert in event.alerts.order_by("pk")]


def test_a_watchword_raises_one_alert_until_it_is_handled(event, write):
    AlertRules.objects.create(event=event, watchwords=["refund", "αναπηρικό αμαξίδιο"])
    event.account_marks.create(folded_handle="fest", kind="own")
    write("Ask the desk for a refund", author="fest"), write("They ran a prefund scheme for the tickets")
    assert headlines(event) == []

    posts = write("Are there any REFUNDS for this?") + write("I want a refund for that")
    assert list(event.alerts.get().posts.order_by("pk")) == posts
    event.alerts.update(handled=timezone.now())
    watch_posts(event)
    assert event.alerts.count() == 1
    write("Still no refund from them"), write("Δεν υπάρχει χώρος για τα αναπηρικά αμαξίδια στην αίθουσα")
    assert headlines(event) == [*["Watchword: “refund”"] * 2, "Watchword: “αναπηρικό αμαξίδιο”"]


def test_a_critic_needs_followers_even_if_they_are_learnt_later(event, write, analyse):
    write("Lovely", sentiment="positive", author=AuthorRecord("star", followers=90_000))
    write("Awful", sentiment="negative", author=AuthorRecord("small", followers=4999))
    (post,) = write("Dreadful", sentiment="negative", author="critic")
    assert headlines(event) == []
    event.authors.filter(handle="critic").update(followers=5000)
    analyse(), analyse()
    assert headlines(event) == ["Critical post by @critic"]
    assert (event.alerts.get().explanation, event.alerts.get().posts.get()) == ("The account has 5000 followers.", post)


def test_a_turn_to_negative_takes_several_people_and_is_told_once(event, write, add_film):
    film = add_film("Salt")
    write("Good", 12, "positive")
    write("Bad", 20, "negative", about=film, author="one-loud-voice"), write("Bad", 3, "negative", about=film)
    assert headlines(event) == []
    write("Bad", 2, "negative", about=film), write("Bad", 1, "negative", about=film)
    assert headlines(event) == ["Opinion has turned negative: Salt"]
    assert event.alerts.get().explanation == "Of 6 people with an opinion in the last hour, 6 were negative."
    write("Bad", 30, "negative")
    assert headlines(event)[1:] == ["Opinion has turned negative: Harbour Festival"]


def test_a_mood_that_was_negative_all_along_is_no_turn(event, write):
    write("Bad", 8, "negative", minutes_ago=200), write("Bad", 8, "negative")
    assert headlines(event) == []


@pytest.mark.parametrize(("minutes_ago", "has_source"), [(45, False), (10**5, False), (5, True)])
def test_old_uploads_and_backfills_raise_nothing(event, write, minutes_ago, has_source):
    AlertRules.objects.create(event=event, watchwords=["refund"])
    if has_source:
        event.sources.create(network="bluesky", since=ago(60))
    write("refund", 8, "negative", minutes_ago)
    write("refund", 1, "negative", minutes_ago, author=AuthorRecord("critic", followers=10**6))
    assert headlines(event) == []


def test_a_muted_kind_is_not_raised(event, write):
    AlertRules.objects.create(event=event, muted=["critic"])
    write("Bad", sentiment="negative", author=AuthorRecord("critic", followers=10**6))
    assert headlines(event) == []


@pytest.mark.parametrize(
    ("fields", "minutes", "explanation"),
    [
        ({}, {"heard": 2}, None),
        ({}, {"heard": 20}, "There has been no contact with it for 20 minutes."),
        ({"state": "paused"}, {"heard": 20}, None),
        ({"state": "stopped", "fault": "bad_credentials"}, {"heard": 0}, "The token or password was not accepted."),
        ({"recent": 2}, {"heard": 0, "last_post": 40}, None),
        ({"recent": 20}, {"heard": 0, "last_post": 40}, "It was busy, and has now brought no post for 40 minutes."),
        ({"total_cap": 10, "spent": Decimal(8)}, {"heard": 0}, "$8.00 of $10.00 is spent."),
    ],
)
def test_a_source_in_trouble_is_reported_once(event, fields, minutes, explanation):
    event.sources.create(network="x", started=ago(600), **fields, **{name: ago(n) for name, n in minutes.items()})
    watch_sources(), watch_sources(), watch_sources()
    assert [alert.explanation for alert in event.alerts.all()] == ([explanation] if explanation else [])


def test_a_second_silence_is_reported_again(event):
    event.sources.create(network="bluesky", started=ago(600))
    for minutes in (60, 10):
        Source.objects.update(heard=ago(minutes))
        watch_sources(), watch_sources()
    assert headlines(event) == ["Bluesky has gone silent"] * 2


def test_a_source_that_reconnects_after_a_restart_is_not_reported(event):
    event.sources.create(network="bluesky", started=ago(600), heard=ago(300))
    watch_sources()
    Source.objects.update(heard=ago(0))
    watch_sources()
    assert headlines(event) == []


def test_an_erased_critic_is_named_nowhere(event, write):
    for handle in ("ann", "bob"):
        write("Dreadful", sentiment="negative", author=AuthorRecord(handle, followers=90_000))
    event.account_marks.create(folded_handle="ann", kind="spam")
    erase_handle(event, "@Ann")
    assert (headlines(event), event.account_marks.count()) == (["Critical post by @bob"], 0)
