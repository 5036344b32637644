"""The whole live path, in a browser, on the product's real processes."""

import re
from itertools import cycle

from django.test import Client
from playwright.sync_api import expect

from tests.networks.fixtures import soon
from tests.networks.server import Answer

CHATTER = [
    "Coffee before the screening",
    "Lovely sunset over the pier",
    "Anyone joining the masterclass",
    "Got tickets",
]
WITNESSES = [
    "The projector just died at the Apollon",
    "Sitting in the dark, projector failure at Apollon",
    "No picture! Apollon projector is broken",
    "Apollon staff are fiddling with the projector",
    "So much for tonight, projector down in Apollon",
    "Smoke from the projector?? Apollon being emptied",
    "Apollon projector gave up halfway through",
    "They say the Apollon projector needs a new lamp",
]


def test_from_a_hashtag_to_a_moment_and_an_alert(event, member, product, jetstream, mastodon, website, page, settings):
    event.methods = {"sentiment": "off", "topics": "off"}
    event.save()
    website.pages["/hook"] = Answer(b"ok")
    for minutes, text in zip(range(58, -1, -2), cycle(CHATTER), strict=False):
        jetstream.post(f"{text} #HarbourFest", by=f"early{minutes}", ago=60 * minutes)
    client = Client()
    client.force_login(member())
    site = re.match(r"http://[^/]+", product.serve()[1])[0]
    session = client.cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": session.key, "value": session.value, "url": site}])

    page.goto(f"{site}/events/fest/alerts/")
    page.get_by_label("Slack webhook").fill(f"{website.url}/hook")
    page.get_by_role("button", name="Save").click()

    page.goto(f"{site}/events/fest/sources/")
    page.get_by_label("Hashtags, words and accounts").fill("#harbourfest")
    page.get_by_label("Start from").select_option(label="An hour ago")
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_text("Collecting", exact=True)).to_have_count(2, timeout=90_000)
    page.get_by_role("link", name="Watch live").click()

    for number, text in enumerate(WITNESSES):
        jetstream.post(f"{text} #HarbourFest", by=f"witness{number}")
    moment = page.locator("a[href*='/moments/']", has_text=re.compile("projector", re.IGNORECASE))
    expect(moment.first).to_be_visible(timeout=90_000)

    message = soon(lambda: website.asked("/hook"))[0].json["text"]
    assert re.search("New moment: .*projector", message)
    page.goto(message.split()[-1])
    expect(page.get_by_text(WITNESSES[0])).to_be_visible()
    page.get_by_role("button", name="Mark as handled").click()
    expect(page.get_by_text("Handled by")).to_be_visible()
    assert event.alerts.count() == 1
