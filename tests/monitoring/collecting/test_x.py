import time
from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from monitoring.encryption import encrypt
from monitoring.models import Source
from tests.networks.fixtures import fails_with, holds, skip_the_wait, soon
from tests.networks.server import Answer
from tests.networks.x import X


def follow(event, token=X.TOKEN, hours_back=0, **fields):
    now = timezone.now()
    fields = {"total_cap": 100, "daily_cap": 50, "follows_moments": False, "keywords": ["#fest"], **fields}
    fields |= {"since": now - timedelta(hours=hours_back), "next_recheck": now + timedelta(hours=1)}
    return event.sources.create(network="x", encrypted_token=encrypt(token), **fields)


def test_the_stream_brings_posts_and_edits_and_each_is_paid_for_once(event, x, collectors):
    follow(event)
    with collectors():
        soon(lambda: x.streams)
        first, _ = x.post("one #fest"), x.post("two #fest")
        holds(event, "one #fest", "two #fest")
        x.post("uno #fest", edit_of=first)
        holds(event, "uno #fest", "two #fest")
        soon(lambda: x.asked("/recent"))
    assert Source.objects.get().spent == 3 * Decimal("0.005") + Decimal("0.010")
    assert set(event.posts.values_list("keyword", flat=True)) == {"#fest"}


def test_a_line_separator_in_a_post_does_not_end_the_line(event, x, collectors, monkeypatch):
    monkeypatch.setattr("monitoring.sources.x.collector.SEARCH_LAG_SECONDS", 600)
    follow(event)
    with collectors():
        soon(lambda: x.streams)
        x.post("one\N{LINE SEPARATOR}two #fest")
        soon(event.posts.exists)
    assert (event.posts.get().text.content.split(), x.asked("/recent")) == (["one", "two", "#fest"], [])


def test_only_our_own_rules_are_touched(event, x, collectors):
    x.add_rule('"weather"', "theirs"), x.add_rule("#cup", "theirs")
    theirs = dict(x.rules)
    follow(event, keywords=["#fest", "#cup"])
    with collectors():
        soon(lambda: x.streams)
        assert set(x.rules) == {*theirs, "#fest"}
        x.post("Fine weather"), x.post("A rule that we share #cup")
        holds(event, "A rule that we share #cup")
        event.sources.all().pause()
        soon(lambda: not x.streams and x.rules == theirs)


@pytest.mark.parametrize("follows_moments", [True, False])
def test_dynamic_keywords_become_rules_only_if_chosen(event, x, collectors, follows_moments):
    follow(event, follows_moments=follows_moments)
    with collectors():
        soon(lambda: x.streams)
        event.keyword_pairs.create(first="apollon", second="projector", expires=timezone.now() + timedelta(hours=1))
        for text in ("one #fest", "two #fest"):  # a whole turn of the collector passes
            x.post(text)
            soon(event.posts.filter(text__content=text).exists)
        assert ('"apollon" "projector"' in x.rules) == follows_moments
    assert len(x.asked("/search/stream")) == 1


@pytest.mark.parametrize("fields", ["tweet.fields", "post.fields"])
def test_search_fills_a_break_in_the_stream(event, x, collectors, fields):
    x.fields = fields
    source = follow(event)
    with collectors():
        soon(lambda: x.streams)
        x.post("before #fest")
        holds(event, "before #fest")
        x.streams[0].send('{"errors": [{"title": "operational-disconnect"}]}\r\n')
        x.fail_once("/search/stream", Answer(status=429, headers={"x-rate-limit-reset": int(time.time()) + 900}))
        x.drop()
        assert 800 < fails_with(source, "rate_limited") <= 900
        missed = [f"{number} #fest" for number in range(130)]
        for text in missed:
            x.post(text)
        skip_the_wait()
        holds(event, "before #fest", *missed)
    assert not event.gaps.exists()


def test_search_recovers_the_post_in_a_garbled_line(event, x, collectors):
    follow(event)
    with collectors():
        soon(lambda: x.asked("/recent"))
        x.streams[0].send("noise before the next line")
        x.post("#fest")
        holds(event, "#fest")
    assert len(x.asked("/search/stream")) == 1


def test_a_break_longer_than_search_reaches_is_a_gap(event, x, collectors):
    x.post("lost #fest", ago=8 * 86400), x.post("found #fest", ago=6 * 86400)
    source = follow(event, hours_back=9 * 24)
    with collectors():
        holds(event, "found #fest")
    assert event.gaps.get().start == source.since
    assert timedelta(days=2) < event.gaps.get().end - source.since < timedelta(days=2, hours=2)


def test_the_daily_cap_waits_for_midnight_and_leaves_a_gap(event, x, collectors):
    source = follow(event, daily_cap=1, spent_on_day=Decimal("0.96"), spending_day=timezone.now().date())
    with collectors():
        soon(lambda: x.streams)
        x.post("last #fest")
        fails_with(source, "daily_cap")
        assert f"{source.retry_at + timedelta(seconds=30):%H:%M}" == "00:00"
        soon(lambda: not x.streams and not x.rules)
        event.gaps.all().delete()
        x.post("kept out #fest")
        Source.objects.update(spending_day=timezone.now().date() - timedelta(days=1))
        skip_the_wait()
        soon(event.gaps.exists)
        x.post("next day #fest")
        holds(event, "last #fest", "next day #fest")
    assert Source.objects.get().spent_today == Decimal("0.015")


def test_a_backfill_stays_under_the_total_cap(event, x, collectors):
    for number in range(200):
        x.post(f"{number} #fest", by=f"fan{number}", ago=300 - number)
    source = follow(event, hours_back=1, total_cap=1)
    with collectors():
        soon(event.gaps.exists)
        while Source.objects.get().state == "running":
            count = event.posts.count()
            x.post(f"live {count} #fest", by=f"live{count}")
            soon(lambda count=count: event.posts.count() > count or Source.objects.get().state == "stopped")
            x.posts.clear()
        fails_with(source, "total_cap")
    assert Decimal("0.97") < source.spent == event.posts.count() * Decimal("0.015") <= 1


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (Answer(status=401), "bad_credentials"),
        (Answer(status=403), "bad_credentials"),
        (Answer({"title": "CreditsDepleted"}, 402), "no_credit"),
        (Answer({"type": "https://api.x.com/2/problems/usage-capped"}, 429), "no_credit"),
    ],
)
def test_a_refusal_that_waiting_cannot_cure_stops_the_source(event, x, collectors, answer, fault):
    x.fail_once("/search/stream", answer)
    source = follow(event)
    with collectors():
        fails_with(source, fault)
    assert (source.state, x.rules) == ("stopped", {})


def test_a_compliance_job_mirrors_deletions_and_edits(event, x, collectors):
    follow(event)
    with collectors():
        soon(lambda: x.streams)
        ids = {name: x.post(f"{name} #fest") for name in ("deleted", "protected", "suspended", "scrub_geo", "edited")}
        holds(event, *(f"{name} #fest" for name in ids))
        x.findings = {post_id: {"action": "delete", "reason": name} for name, post_id in ids.items()}
        x.findings[ids["edited"]]["edited_tweet_id"] = x.post("without the hashtag", edit_of=ids["edited"])
        Source.objects.update(next_recheck=timezone.now())
        holds(event, "scrub_geo #fest", "without the hashtag")
    assert [request.token for request in x.asked("load")] == ["", ""]


def test_a_second_source_on_the_same_project_leaves_the_first_ones_rules(event, x, collectors):
    follow(event)
    with collectors():
        soon(lambda: x.streams)
        fails_with(follow(event, keywords=["#cup"]), "rate_limited")
        assert "#fest" in x.rules
