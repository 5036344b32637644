import time
from datetime import timedelta

import pytest
from django.utils import timezone

from monitoring.encryption import encrypt
from monitoring.models import Source
from monitoring.readers.mastodon import parse
from monitoring.storing import store
from tests.networks.bluesky import iso
from tests.networks.fixtures import fails_with, holds, skip_the_wait, soon
from tests.networks.mastodon import Mastodon
from tests.networks.server import Answer


def follow(event, *keywords, token="", **fields):
    fields |= {"since": timezone.now() - timedelta(hours=1), "encrypted_token": encrypt(token)}
    return event.sources.create(network="mastodon", keywords=keywords or ["#fest"], **fields)


def test_polling_pages_through_every_public_post(event, mastodon, collectors):
    mastodon.post("too old #fest", ago=7200)
    mastodon.post("unlisted #fest", visibility="unlisted")
    mastodon.post("shy #fest", account={"acct": "shy", "noindex": True})
    for number in range(95):
        mastodon.post(f"{number} #Fest", ago=100 - number)
    mastodon.post("Ωραία #φεστιβάλ")
    follow(event, "#unused", "#fest", "Φεστιβάλ")
    with collectors():
        holds(event, *(f"{number} #Fest" for number in range(95)), "Ωραία #φεστιβάλ")
    assert set(event.posts.values_list("keyword", flat=True)) == {"#fest", "Φεστιβάλ"}
    assert not any(request.token for request in mastodon.requests)


def test_a_post_that_federates_late_is_found_below_the_cursor(event, mastodon, collectors, monkeypatch):
    monkeypatch.setattr("monitoring.sources.mastodon.POLLS_PER_OVERLAP", 3)
    mastodon.post("prompt #fest")
    follow(event)
    with collectors():
        holds(event, "prompt #fest")
        mastodon.post("late #fest", ago=300)
        holds(event, "prompt #fest", "late #fest")


def test_a_post_from_the_future_hides_no_others(event, mastodon, collectors, monkeypatch):
    monkeypatch.setattr("monitoring.sources.mastodon.OVERLAP", timedelta())
    mastodon.post("tomorrow #fest", ago=-86400)
    follow(event)
    with collectors():
        holds(event, "tomorrow #fest")
        mastodon.post("today #fest", ago=-1)
        holds(event, "tomorrow #fest", "today #fest")


def test_a_post_that_two_servers_show_is_stored_once(event, mastodon, collectors, settings):
    settings.ALLOW_PRIVATE_ADDRESSES = True
    with Mastodon() as second, collectors():
        for ago, server in enumerate([mastodon, second]):
            server.post("everywhere #fest", ago, uri="https://third.example/1"), server.post(f"only {ago} #fest")
        follow(event), follow(event, address=second.url)
        holds(event, "everywhere #fest", "only 0 #fest", "only 1 #fest")


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (None, "unreachable"),
        (Answer(b'[{"id": "1'), "garbled"),
        (Answer({}), "garbled"),
        (Answer(status=502), "server_error"),
    ],
)
def test_a_failed_poll_loses_nothing(event, mastodon, collectors, answer, fault):
    mastodon.post("one #fest")
    source = follow(event)
    with collectors():
        holds(event, "one #fest")
        mastodon.fail_once("/tag/fest", answer)
        mastodon.post("two #fest")
        fails_with(source, fault)
        skip_the_wait()
        holds(event, "one #fest", "two #fest")


def test_a_rate_limit_lasts_until_its_reset_time(event, mastodon, collectors):
    mastodon.fail_once("/tag/fest", Answer(status=429, headers={"X-RateLimit-Reset": iso(time.time() + 600)}))
    mastodon.post("#fest")
    source = follow(event)
    with collectors():
        assert 500 < fails_with(source, "rate_limited") <= 600
        skip_the_wait()
        holds(event, "#fest")


@pytest.mark.parametrize("has_bulk_lookup", [True, False])
def test_edits_and_deletions_are_found_by_asking_again(event, mastodon, collectors, has_bulk_lookup):
    mastodon.has_bulk_lookup = has_bulk_lookup
    ids = [mastodon.post(f"{number} #fest", ago=2000 - number) for number in range(25)]
    follow(event, next_recheck=timezone.now() + timedelta(hours=1))
    with collectors():
        holds(event, *(f"{number} #fest" for number in range(25)))
        mastodon.delete(ids[0]), mastodon.edit(ids[1], "changed", favourites_count=9)
        mastodon.edit(ids[24], "hidden", visibility="private")
        Source.objects.update(next_recheck=timezone.now())
        holds(event, "changed", *(f"{number} #fest" for number in range(2, 24)))
    assert event.posts.filter(text__content="changed").values_list("likes", "keyword").get() == (9, "#fest")


def test_a_failed_recheck_deletes_nothing(event, mastodon, collectors):
    mastodon.post("#fest")
    source = follow(event, next_recheck=timezone.now() + timedelta(hours=1))
    with collectors():
        holds(event, "#fest")
        mastodon.fail_once("/statuses", Answer({"error": "Maintenance"}))
        Source.objects.update(next_recheck=timezone.now())
        fails_with(source, "garbled")
    assert event.posts.count() == 1


def test_a_token_streams_posts_edits_and_deletions_and_polls_fill_a_break(event, mastodon, collectors, monkeypatch):
    monkeypatch.setattr("monitoring.sources.mastodon.POLL_SECONDS", 600)
    mastodon.access = "authenticated"
    source = follow(event, "#fest", "#cup", token=Mastodon.TOKEN, next_recheck=timezone.now() + timedelta(hours=1))
    with collectors():
        soon(lambda: len(mastodon.streams) == 2)
        mastodon.streams[0].send('event: update\ndata: {"id": \n\n')
        first, second = mastodon.post("one #fest #cup"), mastodon.post("two #cup")
        holds(event, "one #fest #cup", "two #cup")
        mastodon.edit(first, "uno"), mastodon.delete(second)
        holds(event, "uno")
        mastodon.drop()
        mastodon.post("three #fest")
        fails_with(source, "dropped")
        holds(event, "uno", "three #fest")
    soon(lambda: not mastodon.streams)


def test_a_stream_that_falls_silent_is_opened_again(event, mastodon, collectors, monkeypatch):
    monkeypatch.setattr("monitoring.sources.mastodon.SILENCE_SECONDS", 1)
    source = follow(event, token=Mastodon.TOKEN)
    with collectors():
        soon(lambda: mastodon.streams)[0].heartbeat = ""
        fails_with(source, "dropped")
        soon(lambda: len(mastodon.asked("/streaming/hashtag")) > 1)


@pytest.mark.parametrize(
    ("access", "token", "fault"), [("authenticated", "", "needs_token"), ("public", "bad", "bad_credentials")]
)
def test_a_server_that_will_not_show_its_posts_stops_the_source(event, mastodon, collectors, access, token, fault):
    mastodon.access = access
    source = follow(event, token=token)
    with collectors():
        fails_with(source, fault)
    assert (source.state, len(mastodon.requests)) == ("stopped", 1)


def test_a_dynamic_pair_needs_both_words(event, mastodon, collectors):
    event.keyword_pairs.create(first="apollon", second="projector", expires=timezone.now() + timedelta(hours=1))
    mastodon.post("#Apollon is a god"), mastodon.post("The #Apollon projector died")
    follow(event)
    with collectors():
        holds(event, "The #Apollon projector died")
    assert event.posts.get().keyword == "apollon + projector"


@pytest.mark.parametrize("is_uploaded_first", [True, False])
def test_a_post_that_is_also_uploaded_is_stored_once_and_stays_deleted(event, mastodon, collectors, is_uploaded_first):
    status = mastodon.statuses[mastodon.post("both #fest", url="https://third.example/@ana/1")]
    boost = {**status, "id": "7", "created_at": iso(time.time() + 3600), "reblog": status}
    upload = [*parse(status), *parse(boost)]
    mastodon.post("live #fest")
    store(event, upload if is_uploaded_first else [])
    follow(event, next_recheck=timezone.now() + timedelta(hours=1))
    with collectors():
        soon(event.posts.filter(text__content="live #fest").exists)
        store(event, upload)
        assert event.posts.filter(is_repost=False).count() == 2
        mastodon.delete(status["id"])
        Source.objects.update(next_recheck=timezone.now())
        holds(event, "live #fest")
    assert store(event, [*upload, *parse({**status, "id": "8"})]).new == []
