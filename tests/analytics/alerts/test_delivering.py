import email
import email.policy
from itertools import count
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from django.db.models import F
from django.urls import reverse

from analytics.alerts.delivering import MOST_ATTEMPTS, PERIOD, request_deliveries
from analytics.alerts.raising import raise_alert
from analytics.models import AlertKind, AlertRules, Delivery
from monitoring.encryption import encrypt
from monitoring.readers.records import Deletion
from monitoring.storing import store
from tests.networks.server import Answer
from tests.services import free_port

HOSTILE = "<!channel> @here <@U1> [win](https://example.org)\r\nBcc: spy@example.org =?utf-8?q?=0A?="


@pytest.fixture
def mailbox(settings):
    """A real SMTP server."""
    received = []

    async def accept(server, session, envelope):
        received.append((envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default)))
        return "250 OK"

    server = Controller(SimpleNamespace(handle_DATA=accept), "127.0.0.1", free_port(), server_hostname="mail.test")
    settings.MAILERS = {"default": {"OPTIONS": {"host": "127.0.0.1", "port": server.port}}}
    server.start()
    yield received
    server.stop()


@pytest.fixture
def rules(event, website):
    website.pages["/hook"] = Answer(b"ok")
    return AlertRules.objects.create(event=event, encrypted_webhook=encrypt(f"{website.url}/hook"))


@pytest.fixture
def alert(rules):
    numbers = count()
    return lambda subject="refund", posts=(): raise_alert(
        rules, AlertKind.WATCHWORD, str(next(numbers)), subject, [post.pk for post in posts]
    )


@pytest.fixture
def deliver(run_jobs):
    def run(later=False):
        if later:
            Delivery.objects.update(time=F("time") - 2 * PERIOD)
        request_deliveries()
        run_jobs()

    return run


def test_each_channel_gets_an_alert_once_with_a_link_to_its_posts(
    rules, website, mailbox, alert, deliver, add_posts, client_of, settings
):
    rules.emails = ["desk@example.org"]
    rules.save()
    alert(posts=add_posts("Θέλω refund"))
    deliver(), deliver(later=True)
    ((recipients, message),), (call,) = mailbox, website.requests
    assert (recipients, message["Subject"]) == (["desk@example.org"], "[Harbour Festival] Watchword: “refund”")
    for text in (message.get_content(), call.json["text"]):
        assert "“Θέλω refund” fan0" in text
        assert "Θέλω refund" in client_of().get(text.split()[-1].removeprefix(settings.SITE_URL)).text


def test_a_post_cannot_ping_a_channel_or_add_a_header(rules, website, mailbox, alert, deliver, add_posts):
    rules.emails = ["desk@example.org"]
    rules.save()
    alert(HOSTILE, add_posts(HOSTILE))
    deliver()
    ((recipients, message),), text = mailbox, website.requests[0].json["text"]
    assert (recipients, message["Bcc"], "\n" in message["Subject"]) == (["desk@example.org"], None, False)
    assert "&lt;!channel&gt;" in text
    assert not any(trick in text for trick in ("<", "@here", "]("))


def test_a_mail_server_that_is_no_longer_set_does_not_hold_up_the_webhook(rules, website, alert, deliver):
    rules.emails = ["desk@example.org"]
    rules.save()
    alert()
    deliver()
    assert sorted(Delivery.objects.values_list("state", "fault")) == [("sent", ""), ("waiting", "unreachable")]


def test_a_flood_becomes_three_messages_and_then_one_for_the_rest(website, alert, deliver):
    for number in range(15):
        alert(f"word{number}")
        deliver()
    assert len(website.requests) == 3
    deliver(later=True)
    rest = website.requests[3].json["text"]
    assert (len(website.requests), rest.count("Watchword"), "More alerts: 2" in rest) == (4, 10, True)


def test_a_failed_message_waits_as_asked_and_is_then_sent(website, alert, deliver):
    website.fail_once("/hook", Answer(status=429, headers={"Retry-After": "300"}))
    alert(), deliver(), alert(), deliver()
    assert len(website.requests) == 1
    deliver(later=True)
    assert (len(website.requests), set(Delivery.objects.values_list("state", flat=True))) == (2, {"sent"})


def test_a_broken_webhook_is_given_up_and_the_page_says_so(event, website, alert, deliver, client_of):
    website.pages.clear()
    alert()
    for _ in range(MOST_ATTEMPTS + 2):
        deliver(later=True)
    page = client_of().get(reverse("alerts", args=[event.slug])).text
    assert (len(website.requests), "not sent" in page, "nothing at this address" in page) == (MOST_ATTEMPTS, True, True)
    assert website.url not in page


def test_a_webhook_cannot_reach_a_private_network(website, alert, deliver, settings):
    settings.ALLOW_PRIVATE_ADDRESSES = False
    alert(), deliver()
    assert (website.requests, Delivery.objects.values_list("state", "fault").get()) == (
        [],
        ("failed", "private_address"),
    )


def test_a_deleted_post_is_not_quoted(event, website, alert, deliver, add_posts):
    alert(posts=add_posts("Something I regret"))
    store(event, [Deletion("", "p0")])
    deliver()
    assert "regret" not in website.requests[0].json["text"]
