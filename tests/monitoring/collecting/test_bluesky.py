import time
from datetime import timedelta

import pytest
from django.utils import timezone

from monitoring.models import Event, Post, Source
from tests.networks.bluesky import V1, V2, Jetstream, iso
from tests.networks.fixtures import fails_with, holds, skip_the_wait, soon, texts


def follow(event, *keywords, hours_back=0, **fields):
    since = timezone.now() - timedelta(hours=hours_back)
    return event.sources.create(network="bluesky", keywords=keywords or ["#fest"], since=since, **fields)


@pytest.fixture
def other_event(event):
    return Event.objects.create(slug="cup", name="Cup final")


@pytest.mark.parametrize("path", [V1, V2])
def test_posts_reposts_likes_edits_and_deletions(event, jetstream, collectors, settings, path):
    settings.JETSTREAM_URLS = [jetstream.host + path]
    follow(event, "#fest", "φεστιβάλ")
    with collectors():
        kept, doomed = jetstream.post("Great night #Fest"), jetstream.post("ΦΕΣΤΙΒΑΛ!", by="cleo")
        stranger = jetstream.post("A #festival elsewhere", by="dan")
        jetstream.post("Tagged outside the text", tags=["fest"])
        jetstream.post("An archive sent again #fest", createdAt=iso(time.time() - 10**7))
        like, repost = jetstream.like(kept), jetstream.repost(kept)
        jetstream.like(kept, by="cleo"), jetstream.like(stranger), jetstream.repost(stranger), jetstream.repost(doomed)
        holds(event, *["Great night #Fest", "ΦΕΣΤΙΒΑΛ!"] * 2, "Tagged outside the text")
        assert event.posts.filter(source_id=kept).values_list("likes", "keyword").get() == (2, "#fest")
        assert event.posts.get(source_id=repost).original_author.key == "did:plc:ana"

        jetstream.delete(like), jetstream.delete(repost), jetstream.delete(doomed), jetstream.delete(stranger)
        jetstream.edit(kept, "A fair night"), jetstream.edit(stranger, "Still elsewhere")
        holds(event, "A fair night", "Tagged outside the text")
    assert event.posts.get(source_id=kept).likes == 1
    assert event.tombstones.count() == 2  # none for the rest of the network
    assert event.jobs.filter(kind="analyse").exists()


def test_closed_accounts_leave_and_only_deleted_ones_stay_out(event, jetstream, collectors):
    follow(event)
    statuses = ["deleted", "takendown", "suspended", "deactivated", "throttled"]
    with collectors():
        for status in statuses:
            jetstream.post(f"{status} #fest", by=status)
        holds(event, *(f"{status} #fest" for status in statuses))
        for status in statuses:
            jetstream.account(status, status)
        holds(event, "throttled #fest")
    assert event.tombstones.count() == 1


def test_events_share_one_connection(event, other_event, jetstream, collectors):
    follow(event), follow(other_event, "goal")
    with collectors():
        jetstream.post("#fest"), jetstream.post("What a goal"), jetstream.post("A goal at #fest")
        holds(event, "#fest", "A goal at #fest")
        holds(other_event, "What a goal", "A goal at #fest")
    assert len(jetstream.cursors) == 1


def test_a_source_that_looks_back_catches_up_beside_the_others_and_joins_them(
    event, other_event, jetstream, collectors
):
    jetstream.post("too old #fest", ago=7200)
    for minutes in range(60, 0, -2):
        jetstream.post("an old goal" if minutes != 30 else "earlier #fest", ago=minutes * 60)
    follow(other_event, "goal")
    source = follow(event, hours_back=1)
    with collectors():
        holds(event, "earlier #fest")
        assert Source.objects.get(pk=source.pk).is_catching_up
        jetstream.post("now #fest")
        soon(lambda: not Source.objects.get(pk=source.pk).is_catching_up and len(jetstream.connections) == 1)
        jetstream.post("a goal at #fest")
        holds(event, "earlier #fest", "now #fest", "a goal at #fest")
        holds(other_event, "a goal at #fest")
    assert not event.gaps.exists()


def test_a_dropped_connection_loses_and_doubles_nothing(event, jetstream, collectors):
    source = follow(event)
    with collectors():
        first = jetstream.post("before #fest")
        jetstream.like(first)
        holds(event, "before #fest")
        jetstream.drop()
        jetstream.post("during #fest"), jetstream.like(first, by="cleo")
        assert 0.7 < fails_with(source, "dropped") < 1.3
        holds(event, "before #fest", "during #fest")
        soon(lambda: Source.objects.get().health == "collecting")
    assert Post.objects.get(source_id=first).likes == 2
    assert Source.objects.get().collected == 2


def test_a_rate_limit_is_waited_out(event, jetstream, collectors):
    jetstream.refusals.append((429, {"Retry-After": "120"}))
    source = follow(event)
    jetstream.post("#fest")
    with collectors():
        assert fails_with(source, "rate_limited") == 120
        assert (source.health, jetstream.cursors) == ("retrying", [])
        skip_the_wait()
        holds(event, "#fest")


def test_a_server_that_is_warming_up_gives_way_to_the_next(event, jetstream, collectors, settings):
    with Jetstream() as cold, collectors():
        cold.refusals += [(503, {})] * 50
        settings.JETSTREAM_URLS = [cold.url, jetstream.url]
        follow(event)
        jetstream.post("#fest")
        holds(event, "#fest")
    assert Source.objects.get().fault == "server_error"


def test_garbled_frames_are_passed_over(event, jetstream, collectors):
    follow(event)
    with collectors():
        for message in [
            '{"did": "did:plc:a", "time_',
            "[]",
            b"\xff\xfe",
            '{"$type":"error","error":"ConsumerTooSlow"}',
        ]:
            jetstream.garble(message)
        jetstream.post(None), jetstream.like(["not", "an", "address"]), jetstream.like("nul\0")
        jetstream.post("a \0 nul #fest"), jetstream.post("after #fest")
        soon(lambda: len(texts(event)) == 2)
    assert "after #fest" in texts(event)
    assert (len(jetstream.cursors), Source.objects.get().fault) == (1, "")


def test_what_the_replay_no_longer_holds_is_a_gap(event, jetstream, collectors):
    source = follow(event, hours_back=48)
    jetstream.post("lost #fest", ago=40 * 3600), jetstream.post("kept #fest", ago=35.9 * 3600)
    with collectors():
        holds(event, "kept #fest")
    gap = event.gaps.get()
    assert abs(gap.start - source.since) < timedelta(seconds=1)
    assert abs(gap.end - event.posts.get().time) < timedelta(seconds=1)


def test_profiles_are_resolved_in_batches_and_again_after_a_new_handle(event, jetstream, bluesky_api, collectors):
    for number in range(30):
        bluesky_api.add_profile(f"fan{number}", followers=number)
    follow(event)
    for name in [*bluesky_api.profiles, "unknown"]:
        jetstream.post(f"{name} #fest", by=name)
    with collectors():
        soon(lambda: event.authors.filter(followers__gte=0).count() == 31)
        assert event.authors.get(handle="fan7.example.org").followers == 7
        assert len(bluesky_api.asked("getProfiles")) == 2
        bluesky_api.add_profile("fan7", handle="new.example.org")
        jetstream.identity("fan7")
        soon(event.authors.filter(key="did:plc:fan7", folded_handle="new.example.org").exists)


def test_an_account_brings_its_own_posts_and_those_that_mention_it(event, jetstream, bluesky_api, collectors):
    bluesky_api.add_profile("press")
    follow(event, "@Press.example.org")
    jetstream.post("Doors at six", by="press"), jetstream.post("Not ours"), jetstream.post("Thanks @press.example.org!")
    with collectors():
        holds(event, "Doors at six", "Thanks @press.example.org!")


def test_dynamic_keywords_are_followed_without_reconnecting(event, other_event, jetstream, collectors):
    follow(event), follow(other_event, follows_moments=False)
    with collectors():
        jetstream.post("The projector at the Apollon, too early"), jetstream.post("#fest")
        holds(event, "#fest")
        for each in (event, other_event):
            each.keyword_pairs.create(first="projector", second="apollon", expires=timezone.now() + timedelta(hours=1))
        jetstream.post("A new projector"), jetstream.post("Apollon's projector died")
        holds(event, "#fest", "Apollon's projector died")
    assert event.posts.latest("time").keyword == "projector + apollon"
    assert (texts(other_event), len(jetstream.cursors)) == (["#fest"], 1)


def test_a_pause_closes_the_connection_and_resuming_fetches_what_was_missed(event, jetstream, collectors):
    follow(event)
    with collectors():
        soon(lambda: jetstream.connections)
        event.sources.all().pause()
        soon(lambda: not jetstream.connections)
        jetstream.post("meanwhile #fest")
        event.sources.all().resume()
        holds(event, "meanwhile #fest")
