"""The organiser's path, in a browser alone, on a laptop and on a cluster."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

SAMPLE = settings.PACKAGE / "sample"
MINUTES = 180_000


@pytest.mark.parametrize("set_up", ["installation", "cluster"])
def test_from_an_empty_installation_to_the_summary(set_up, page, request):
    product = request.getfixturevalue(set_up)
    _, link = product.serve()
    if set_up == "cluster":
        product.start("worker")
    page.goto(link)
    page.get_by_label("New password:", exact=True).fill("three new words")
    page.get_by_label("New password confirmation").fill("three new words")
    page.get_by_role("button", name="Set password").click()
    page.get_by_text("Account", exact=True).click()
    page.get_by_role("button", name="Sign out").click()
    page.get_by_label("Username").fill("operator")
    page.get_by_label("Password").fill("three new words")
    page.get_by_role("button", name="Sign in").click()

    page.get_by_role("link", name="New event").click()
    expect(page.get_by_label("Time zone")).to_have_value("Europe/Athens")
    page.get_by_label("Name").fill("Thermaikos")
    page.get_by_label("Languages").fill("el, en")
    page.get_by_label("Your own accounts").fill("@thermaikosff")
    page.get_by_role("button", name="Create event").click()
    page.wait_for_url("**/uploads/")
    uploads = page.url
    for kind in ("catalogue", "posts"):
        page.goto(uploads)
        page.locator(f"input[type=file][name={kind}]").set_input_files(SAMPLE / f"{kind}.csv")
        page.get_by_role("button", name="Import", exact=True).click()

    # The page fills in by itself when the analysis ends.
    page.get_by_role("link", name="Summary", exact=True).click()
    expect(page.get_by_text("most discussed").first).to_be_visible(timeout=MINUTES)
    expect(page.locator("main svg.marks").first).to_be_visible(timeout=MINUTES)
    page.get_by_role("link", name="Programme", exact=True).click()
    page.get_by_role("table").get_by_role("link", name="The Salt Road").first.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("The Salt Road")
    expect(page.locator("mark").first).to_be_visible()


def test_the_demo_opens_on_an_analysed_festival(installation, page):
    _, link = installation.serve("demo")
    page.goto(link)
    expect(page.get_by_text("invented sample").first).to_be_visible()
    expect(page.get_by_text("most discussed").first).to_be_visible()
