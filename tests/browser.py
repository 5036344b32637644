"""Headless Chromium. Pair `page` with pytest-django's `live_server`, or with the `installation` fixture."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.test import Client

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# What Chromium and htmx log for a request that got no answer, such as a poll that leaving the page cuts short.
UNANSWERED = ("Failed to load resource: net::", "htmx: htmx:error: Failed to fetch", "htmx: htmx:error: network error")


@pytest.fixture(scope="session")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    # Playwright keeps an event loop in this thread, which Django would take for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(browser):
    """Reaches this machine only, and fails the test on a script error or a breach of the content security policy."""
    context = browser.new_context(viewport={"width": 1280, "height": 900}, timezone_id="Europe/Athens")
    context.set_default_timeout(60_000)
    context.route(lambda url: urlsplit(url).hostname not in ("localhost", "127.0.0.1"), lambda route: route.abort())
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda line: errors.append(line.text) if line.type == "error" else None)
    yield page
    context.close()
    assert [error for error in errors if not error.startswith(UNANSWERED)] == []


@pytest.fixture
def visit(page, live_server):
    """`visit(user, "/events/fest/")` opens a page as that user."""

    def open_as(user, path):
        client = Client()
        client.force_login(user)
        session = client.cookies[settings.SESSION_COOKIE_NAME]
        page.context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
        page.goto(live_server.url + path)
        return page

    return open_as
