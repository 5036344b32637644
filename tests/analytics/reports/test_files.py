from io import BytesIO
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from analytics.reports.document import LONGEST_PARAGRAPH, compose
from analytics.summary.scope import Scope
from monitoring.models import Event, Role

PAGE, API = "/events/fest/report/", "/api/events/fest/report"


def text_of(response):
    assert response["Content-Type"] == "application/pdf"
    return " ".join(" ".join(page.extract_text() for page in PdfReader(BytesIO(response.content)).pages).split())


@pytest.fixture
def films(event, add_film, add_posts, analyse):
    """Seven people on Bluesky like the first, and six on Mastodon dislike the second."""
    found = add_film("Salt Road"), add_film("Night Ferry")
    add_posts(
        *(
            {"text": f"I love Salt Road, a wonderful film 🎬 {n} https://example.org/a", "network": "bluesky"}
            for n in range(7)
        )
    )
    add_posts(*({"text": f"I hate Night Ferry, a terrible, boring film {n}", "network": "mastodon"} for n in range(6)))
    analyse()
    return found


@pytest.fixture
def viewer(client_of):
    return client_of(Role.VIEWER)


def test_the_event_report_ranks_films_and_says_what_it_rests_on(films, viewer):
    text = text_of(viewer.get(f"{API}.pdf"))
    assert "Networks: Bluesky, Mastodon" in text
    best, worst = text.split("Best received")[1].split("Most discussed")[0].split("Least well received")
    assert "Salt Road 7 people with an opinion 100%" in best
    assert "Night Ferry 6 people with an opinion 0%" in worst
    assert "Nobody has checked these posts." in text
    assert "🎬" in text
    assert "example.org" not in text


def test_a_films_report_says_nothing_of_the_others(films, viewer):
    response = viewer.get(f"{API}.pdf", {"entity": films[0].pk})
    assert response["Content-Disposition"] == 'attachment; filename="salt-road.pdf"'
    text = text_of(response)
    assert "100% in favour 7 people with an opinion" in text
    assert "54% in favour 13 people with an opinion" in text
    assert "Night Ferry" not in text
    assert "Mastodon" not in text


def test_filters_are_applied_and_named(films, viewer):
    text = text_of(viewer.post(f"{PAGE}?network=mastodon", {"as": "pdf"}))
    assert "Only some of the posts (Network: Mastodon)" in text
    assert "Night Ferry" in text
    assert "Salt Road" not in text


def test_only_ticked_quotes_are_printed(films, viewer):
    kept, dropped, *_ = viewer.get(PAGE).context["sides"][0].quotes
    text = text_of(viewer.post(PAGE, {"as": "pdf", "quote": kept.id}))
    assert kept.source in text
    assert dropped.source not in text
    assert "Praise" not in text_of(viewer.get(f"{API}.pdf", {"quotes": "false"}))


def test_typed_and_uploaded_text_stays_text(event, films, viewer):
    markup = '#read("parts.typ") *bold* <b>$x$</b> https://example.org/ Ωραία'
    Event.objects.update(name='"] #panic() <svg>')
    response = viewer.post(PAGE, {"as": "pdf", "paragraph": markup})
    assert markup in text_of(response)
    assert '"] #panic() <svg>' in text_of(response)
    assert b"/URI" not in response.content


def test_a_paragraph_that_is_too_long_is_handed_back(films, viewer):
    assert text_of(viewer.post(PAGE, {"as": "pdf", "paragraph": "a\r\n" * (LONGEST_PARAGRAPH // 2)}))
    too_long = "a" * (LONGEST_PARAGRAPH + 1)
    page = viewer.post(PAGE, {"as": "pdf", "paragraph": too_long}).text
    assert too_long in page
    assert "at most 2000 characters" in page


def test_the_infographic_needs_no_font_and_no_other_file(films, viewer):
    assert viewer.get(f"{API}.png").content.startswith(b"\x89PNG")
    svg = viewer.get(f"{API}.svg").content
    tags = {element.tag.rpartition("}")[2] for element in ElementTree.fromstring(svg).iter()}
    assert "path" in tags
    assert not tags & {"text", "script", "a"}
    assert viewer.get(f"{API}.gif").status_code == 404


def test_another_events_film_is_not_found(films, client_of):
    outsider = client_of(Role.ORGANISER, Event.objects.create(slug="other", name="Other"))
    for address in ("/events/other/report/", "/api/events/other/report.pdf"):
        assert outsider.get(address, {"entity": films[0].pk}).status_code == 404


def test_an_empty_event_says_so(event, viewer):
    assert "No posts yet" in viewer.get(PAGE).text
    assert "There are no posts to report on." in text_of(viewer.get(f"{API}.pdf"))
    assert viewer.get(f"{API}.png").status_code == 200


def test_without_a_catalogue_or_authors_there_is_one_mood_that_counts_posts(event, add_posts, analyse):
    add_posts(*({"text": f"I love this wonderful evening {n}", "author": None} for n in range(6)))
    analyse()
    document = compose(Scope(event))
    assert [(each.label, each.basis) for each in document.verdicts] == [("The mood", "6 posts with an opinion")]
    assert "People" not in [stat.label for stat in document.stats]


def test_the_preview_follows_the_form_and_the_download_matches_it(films, member, visit):
    page = visit(member(Role.VIEWER), PAGE)
    with page.expect_navigation():
        page.get_by_label("Report on").select_option(label="Salt Road")
    first_page = page.locator("#report-pages img").first
    before = first_page.get_attribute("src")
    quote = page.locator(".report-quotes label").first
    quote.get_by_role("checkbox").uncheck()
    with page.expect_response(lambda response: "Dear" in (response.request.post_data or "")):
        page.get_by_label("Your own paragraph").fill("Dear distributor")
    page.locator("section.htmx-request").wait_for(state="detached")
    assert first_page.get_attribute("src") != before
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the PDF").click()
    text = " ".join(each.extract_text() for each in PdfReader(download.value.path()).pages)
    assert "Dear distributor" in text
    assert quote.locator(".small").inner_text() not in text
    assert page.locator(".report-quotes label .small").nth(1).inner_text() in text
