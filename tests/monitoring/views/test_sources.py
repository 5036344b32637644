from datetime import timedelta
from decimal import Decimal

import pytest
from django.urls import reverse
from django.utils import timezone

from monitoring.encryption import decrypt, encrypt
from monitoring.models import Event, Role, Source
from tests.networks.server import Answer
from tests.networks.x import X

PAID = {"keywords": "#fest", "token": X.TOKEN, "total_cap": "10", "daily_cap": "5", "hours_back": 0}


@pytest.fixture
def organiser(client_of):
    return client_of(Role.ORGANISER)


def url(name, *arguments):
    return reverse(name, args=["fest", *arguments])


def control(client, source, action):
    return client.post(url("source-control", source.pk), {"action": action}, follow=True).text


def test_start_follows_the_keywords_on_both_free_networks(event, organiser):
    organiser.post(url("sources"), {"keywords": "#fest @fest.example.org", "hours_back": 6})
    assert list(event.sources.values_list("network", "keywords", "follows_moments")) == [
        ("bluesky", ["#fest", "@fest.example.org"], True),
        ("mastodon", ["#fest"], True),
    ]
    assert round((timezone.now() - event.sources.first().since) / timedelta(hours=1)) == 6


@pytest.mark.parametrize(
    ("network", "form", "message"),
    [
        ("bluesky", {"keywords": " , "}, "required"),
        ("bluesky", {"keywords": "#"}, "has no word to look for"),
        ("bluesky", {"keywords": "@fest"}, "in full"),
        ("bluesky", {"keywords": ",".join(f"w{number}" for number in range(26))}, "Use up to 25"),
        ("mastodon", {"keywords": "@fest"}, "only hashtags"),
        ("x", {**PAID, "daily_cap": ""}, "required"),
        ("x", {**PAID, "token": "Bearer abc"}, "no spaces"),
        ("feed", {"address": "file:///feed.xml"}, "valid URL"),
    ],
)
def test_bad_input_is_explained(event, organiser, network, form, message):
    assert message in organiser.post(url("source-add", network), {"hours_back": 0, **form}).text
    assert not event.sources.exists()


def test_a_private_address_needs_the_operator_s_leave(event, organiser, website, settings):
    settings.ALLOW_PRIVATE_ADDRESSES = False
    assert "private network" in organiser.post(url("source-add", "feed"), {"address": website.url}).text
    settings.ALLOW_PRIVATE_ADDRESSES = True
    organiser.post(url("source-add", "feed"), {"address": website.url})
    assert event.sources.get().address == website.url


def test_a_token_is_encrypted_kept_through_changes_and_never_shown(event, organiser, admin_client):
    organiser.post(url("source-add", "x"), PAID)
    source = event.sources.get()
    assert not source.follows_moments
    assert X.TOKEN not in str(Source.objects.values().get())
    pages = [organiser.get(url("sources")), organiser.get(url("source-edit", source.pk))]
    pages += [admin_client.get(reverse("admin:monitoring_source_change", args=[source.pk]))]
    pages += [organiser.post(url("source-add", "x"), PAID)]
    assert "one stream per token" in pages[-1].text
    assert not any(X.TOKEN in page.text or source.encrypted_token in page.text for page in pages)

    event.sources.update(state="stopped")
    organiser.post(url("source-edit", source.pk), {**PAID, "token": "", "total_cap": "20"})
    source.refresh_from_db()
    assert (decrypt(source.encrypted_token), source.total_cap, source.state) == (X.TOKEN, 20, "running")


def test_a_changed_secret_key_is_named_as_the_cause(event, organiser, x, settings):
    key, settings.SECRET_KEY = settings.SECRET_KEY, "another"
    source = event.sources.create(network="x", encrypted_token=encrypt(X.TOKEN))
    settings.SECRET_KEY = key
    assert "secret key has changed" in control(organiser, source, "test")


def test_the_test_button_tries_each_network_and_stores_nothing(event, organiser, jetstream, mastodon, x, website):
    mastodon.post("#fest")
    website.pages["/"] = Answer(b"<html></html>")
    for network, token in {"bluesky": "", "mastodon": "", "x": X.TOKEN}.items():
        source = event.sources.create(network=network, keywords=["#fest"], encrypted_token=encrypt(token))
        assert "answered as it should" in control(organiser, source, "test")
    assert "Is the address right?" in control(
        organiser, event.sources.create(network="feed", address=website.url), "test"
    )
    assert (event.posts.count(), x.rules) == (0, {})


def test_pause_resume_and_remove(event, organiser, add_posts):
    source, _ = event.sources.create(network="bluesky", keywords=["#fest"]), add_posts("#fest")
    assert "Paused" in control(organiser, source, "pause")
    assert "Starting" in control(organiser, source, "resume")
    control(organiser, source, "remove")
    assert (event.sources.count(), event.posts.count()) == (0, 1)


@pytest.mark.parametrize(("spent", "warns"), [("7.99", False), ("8", True)])
def test_the_cost_is_shown_with_a_warning_at_four_fifths(event, organiser, spent, warns):
    event.sources.create(network="x", total_cap=10, daily_cap=5, spent=Decimal(spent))
    page = organiser.get(url("sources")).text
    assert f"${Decimal(spent):.2f} of $10.00" in page
    assert ("80%" in page) == warns


def test_viewers_see_the_health_of_sources_in_plain_words(event, client_of):
    now = timezone.now()
    busy = Source(event=event, network="bluesky", heard=now)
    busy.count_posts([now - timedelta(seconds=30 * number) for number in range(200)])
    busy.save()
    event.sources.create(network="mastodon", fault="rate_limited", retry_at=now + timedelta(minutes=5))
    event.sources.create(network="feed", started=now - timedelta(hours=1))
    page = client_of(Role.VIEWER).get(url("source-health")).text
    assert 110 < busy.posts_per_hour < 125
    assert all(words in page for words in ("Collecting", "an hour", "asked us to slow down", "Not collecting"))


def test_only_an_event_s_organisers_manage_its_sources(event, client_of):
    source = event.sources.create(network="bluesky")
    stranger = client_of(Role.ORGANISER, of=Event.objects.create(slug="other", name="Other"))
    paths = [url("sources"), url("source-cards"), url("source-add", "x")]
    paths += [url(f"source-{name}", source.pk) for name in ("edit", "search", "control")]
    for client, status in [(client_of(Role.ANNOTATOR), 403), (stranger, 404)]:
        assert {client.post(path, {"action": "remove"}).status_code for path in paths} == {status}
    assert stranger.post(reverse("source-control", args=["other", source.pk]), {"action": "remove"}).status_code == 404
