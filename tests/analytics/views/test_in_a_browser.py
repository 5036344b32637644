"""Each kind of user at the pages. The `page` fixture fails a test on any console error."""

import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from django.conf import settings
from playwright.sync_api import expect

from analytics.summary.scope import Scope
from monitoring.models import Role

AXE = Path(__file__).parents[2] / "vendor" / "axe.min.js"
SERIOUS_FINDINGS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(({impact}) => ["serious", "critical"].includes(impact))
    .map(({id, nodes}) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""


@pytest.fixture
def festival(live_server, festival):
    festival.grow(100)
    return festival


def wait_for_charts(page):
    for chart in page.locator("[data-spec]").all():
        chart.locator("svg.marks").wait_for()


def assert_accessible(page):
    """In both themes. The theme changes nothing but colours, so the second look is at contrast alone."""
    wait_for_charts(page)
    page.evaluate(AXE.read_text())
    assert page.evaluate(SERIOUS_FINDINGS) == [], page.url
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(SERIOUS_FINDINGS.replace("{resultTypes", '{runOnly: "color-contrast", resultTypes')) == []
    page.emulate_media(color_scheme="light")


def filters_of(page):
    return {name: value for name, [value] in parse_qs(urlsplit(page.url).query).items()}


def posts_shown(page):
    return page.locator(".stat").first.locator("span").nth(1)


def open_tab(page, name):
    page.get_by_role("navigation", name="Event").get_by_role("link", name=name, exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def test_a_viewer_zooms_filters_and_reads_the_posts(event, festival, member, visit):
    page = visit(member(Role.VIEWER), "/events/fest/")
    expect(page.get_by_text("Manage")).to_have_count(0)
    expect(page.get_by_role("button", name="Correct")).to_have_count(0)
    assert_accessible(page)

    chart = page.locator(".timeline .chart")
    chart.scroll_into_view_if_needed()
    box = chart.bounding_box()
    page.mouse.move(box["x"] + 0.3 * box["width"], box["y"] + 100)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.6 * box["width"], box["y"] + 100, steps=3)
    page.mouse.up()
    page.wait_for_url(re.compile("since=.*until="))
    period = filters_of(page)
    assert "2026-11-06T12" < period["since"] < "2026-11-06T22" < "2026-11-07T10" < period["until"] < "2026-11-07T20"
    expect(posts_shown(page)).to_have_text(str(len(Scope.from_query(event, period).selection)))

    page.get_by_text("Filter", exact=True).click()
    page.get_by_label("Sentiment", exact=True).select_option("negative")
    page.locator(".filter-panel").get_by_role("button", name="Apply").click()
    page.wait_for_url(re.compile("sentiment="))
    page.get_by_label("Search the posts").fill("ΠΡΟΒΟΛΗ")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("q="))
    assert filters_of(page) == period | {"sentiment": "negative", "q": "ΠΡΟΒΟΛΗ"}

    number = int(posts_shown(page).inner_text())
    posts_shown(page).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Posts")
    expect(page.locator(".post-text")).to_have_text([re.compile("προβολή")] * number)
    assert_accessible(page)
    page.get_by_role("link", name="Clear all").click()
    expect(posts_shown(page)).to_have_text("100")


def test_an_annotator_marks_an_account_and_takes_a_topic_out_of_the_mood(event, festival, member, visit):
    page = visit(member(Role.ANNOTATOR), "/events/fest/influencers/")
    assert_accessible(page)
    page.get_by_role("link", name="@fan1", exact=True).first.click()
    page.get_by_role("button", name="Spam").click()
    expect(page.get_by_text("@fan1 no longer counts")).to_be_visible()
    assert event.account_marks.get(folded_handle="fan1").kind == "spam"
    assert_accessible(page)

    open_tab(page, "Topics")
    assert_accessible(page)
    page.get_by_role("link", name="Story 0").click()
    page.get_by_text("Rename, hide or merge this topic").click()
    page.get_by_label(re.compile("mood")).check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Not in the mood figures").first).to_be_visible()
    assert not event.topics.get(title="Story 0").in_mood
    assert_accessible(page)


def test_an_organiser_compares_films_and_shares_the_summary(festival, member, visit):
    page = visit(member(), "/events/fest/entities/")
    assert_accessible(page)
    for title in ("Film 0", "Film 1"):
        page.get_by_label(f"Compare {title}").check()
    page.get_by_role("button", name="Compare ticked").click()
    expect(page.get_by_role("columnheader")).to_have_count(2)
    assert_accessible(page)
    page.get_by_role("link", name="Film 1", exact=True).click()
    expect(page.get_by_role("heading", name="Names and aliases")).to_be_visible()
    assert_accessible(page)

    page.get_by_text("Manage").click()
    page.get_by_role("navigation", name="Event").get_by_role("link", name="People").click()
    page.get_by_role("button", name="Make a read-only link").click()
    link = page.locator("pre", has_text="/shared/").inner_text()
    assert_accessible(page)
    page.context.clear_cookies()
    page.goto(urlsplit(page.url)._replace(path=urlsplit(link).path).geturl())
    expect(posts_shown(page)).to_have_text("100")
    assert_accessible(page)


def test_in_greek_on_a_phone_nothing_is_wider_than_the_screen_and_lost_pictures_go(
    festival, member, visit, page, live_server
):
    page.set_viewport_size({"width": 360, "height": 740})
    page.context.add_cookies([{"name": settings.LANGUAGE_COOKIE_NAME, "value": "el", "url": live_server.url}])
    visit(member(), "/events/fest/")
    page.locator("main > * .note").last.scroll_into_view_if_needed()
    expect(page.locator(".picture-wall")).to_be_hidden()  # the browser may not reach their host
    for path in ("", "entities/", f"entities/{festival.films[0].pk}/", "topics/", "influencers/", "posts/"):
        page.goto(f"{live_server.url}/events/fest/{path}")
        wait_for_charts(page)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path
