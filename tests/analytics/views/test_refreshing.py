"""What a page does by itself while an analysis runs, in a browser."""

import pytest
from playwright.sync_api import expect

from monitoring.jobs.queueing import request_job
from monitoring.models import Role


@pytest.fixture
def page_of_posts(event, member, add_posts, analyse, visit):
    """With one post on it, and another waiting for its analysis."""
    add_posts("The first post")
    analyse()
    add_posts("The second post")
    request_job(event, "analyse")
    page = visit(member(Role.ORGANISER), f"/events/{event.slug}/posts/")
    expect(page.get_by_role("progressbar")).to_be_visible()
    return page


def test_an_analysis_is_stopped_and_resumed_and_its_results_appear(page_of_posts, run_jobs):
    page_of_posts.get_by_role("button", name="Cancel").click()
    page_of_posts.get_by_role("button", name="Resume").click()
    expect(page_of_posts.locator("#job-status").get_by_role("progressbar")).to_be_visible()
    run_jobs()
    expect(page_of_posts.locator("article.post")).to_have_count(2)


def test_new_results_wait_for_a_reader_who_is_typing(page_of_posts, run_jobs):
    search = page_of_posts.get_by_role("searchbox")
    search.fill("sec")
    with page_of_posts.expect_request_finished(lambda request: request.url.endswith("/posts/")):
        run_jobs()
    expect(page_of_posts.locator("[data-refresh]:not(.htmx-request)")).to_be_attached()
    expect(search).to_have_value("sec")


def test_a_lost_connection_is_shown_until_it_is_back(page_of_posts):
    warning = page_of_posts.get_by_text("The server did not answer")
    page_of_posts.context.set_offline(True)
    expect(warning).to_be_visible()
    page_of_posts.context.set_offline(False)
    expect(warning).to_be_hidden()
