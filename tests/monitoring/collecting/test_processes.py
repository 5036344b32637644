"""`eventsense collect`, as real processes that are killed without warning."""

from django.db import OperationalError

from monitoring.collecting import saving
from monitoring.encryption import encrypt
from monitoring.models import Source
from tests.networks.fixtures import holds, soon
from tests.networks.server import Answer
from tests.networks.x import X


def test_a_second_copy_stands_by_and_takes_over_after_a_kill(event, product, jetstream, mastodon, x, website):
    product.environment["EVENTSENSE_X_URL"] = f"{x.url}/2"
    website.pages["/feed"] = Answer(b'<rss version="2.0"><channel><item><title>News</title></item></channel></rss>')
    event.sources.create(network="bluesky", keywords=["#fest"])
    event.sources.create(network="mastodon", keywords=["#fest"], encrypted_token=encrypt(mastodon.TOKEN))
    event.sources.create(network="x", keywords=["#fest"], encrypted_token=encrypt(X.TOKEN), total_cap=9, daily_cap=9)
    event.sources.create(network="feed", address=f"{website.url}/feed")
    written = ["News"]

    def write(stage):
        for name, network in {"bluesky": jetstream, "mastodon": mastodon, "x": x}.items():
            written.append(f"{stage} on {name} #fest")
            network.post(written[-1])

    first = product.start("collect")
    soon(lambda: jetstream.connections and mastodon.streams and x.streams and website.requests)
    product.start("collect")
    liked = jetstream.post("liked #fest")
    written.append("liked #fest")
    jetstream.like(liked), write("before")
    holds(event, *written)
    connections = (
        len(jetstream.cursors),
        len(mastodon.asked("/hashtag")),
        len(x.asked("/stream")),
        len(website.requests),
    )
    assert connections == (1, 1, 1, 1)

    write("in flight")
    first.kill(), first.wait()
    write("while down"), jetstream.like(liked, by="cleo")
    holds(event, *written)
    assert event.posts.get(source_id=liked).likes == 2
    assert sum(Source.objects.values_list("collected", flat=True)) == len(written)
    assert not event.gaps.exists()


def test_two_supervisors_never_collect_the_same_source(event, collectors, jetstream, mastodon):
    event.sources.create(network="bluesky", keywords=["#fest"])
    event.sources.create(network="mastodon", keywords=["#fest"])
    with collectors(), collectors():
        soon(lambda: len(mastodon.asked("/tag/fest")) > 4)
        assert (len(jetstream.cursors), len(mastodon.asked("/instance"))) == (1, 1)


def test_a_batch_that_the_database_fails_to_save_is_read_again(event, collectors, jetstream, monkeypatch):
    failures, request_analysis = [OperationalError("disk full")], saving.request_analysis

    def fail_once(event):
        if failures:
            raise failures.pop()
        request_analysis(event)

    monkeypatch.setattr(saving, "request_analysis", fail_once)
    event.sources.create(network="bluesky", keywords=["#fest"])
    jetstream.post("#fest")
    with collectors():
        holds(event, "#fest")
    assert (failures, len(jetstream.cursors), Source.objects.get().collected) == ([], 2, 1)
