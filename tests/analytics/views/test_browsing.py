"""What holds for every page that takes filters."""

import re
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from analytics.summary.scope import Scope
from eventsense_site.models import SummaryLink
from monitoring.models import Event, Role

LINK_TO_POSTS = re.compile(r'<a[^>]* href="(/events/fest/posts/[^"]*)"[^>]*>(.*?)</a>', re.DOTALL)


def pages(event, festival):
    film, other = (film.pk for film in festival.films[:2])
    topic, author = festival.topics[0].pk, event.authors.get(handle="fan1", network="x").pk
    paths = ["", "entities/", f"entities/{film}/", "topics/", f"topics/{topic}/", "influencers/", "posts/"]
    paths += [f"influencers/{author}/"]
    queries = [f"entities/compare/?with={film}&with={other}&", "posts/?order=shared&"]
    return [f"/events/fest/{address}" for address in (*(f"{path}?" for path in paths), *queries)]


def numbers_and_links(page):
    """Each number of posts on a page, with the filters of its link. People and opinions are not numbers of posts."""
    for address, inside in LINK_TO_POSTS.findall(re.sub(r"(?s)<th[^>]*>People</th>.*?</tr>", "", page)):
        query = dict(parse_qsl(urlsplit(unescape(address)).query))
        inside = " ".join(re.sub(r"<[^>]*>", " ", inside).split())
        if query.get("voices") == "audience" and "sentiment" not in query:
            continue
        if found := re.search(r"^(?:Posts |Reposts |Reposts received )?(\d+)$|(\d+) (?:re)?posts?$", inside):
            yield int(found[1] or found[2]), query


@pytest.mark.parametrize(
    "query",
    [
        "",
        "since=2026-11-06T03:20&until=2026-11-07T22:05",
        "sentiment=negative",
        "entity={film}&sentiment=positive",
        "property=section:a&sentiment=positive",
        "reposts=none&language=en",
        "reposts=only",
        "q=superb&hashtag=opening",
        "handle=fan1",
        "topic={topic}&network=x",
    ],
)
def test_every_number_leads_to_as_many_posts(query, event, festival, client_of):
    festival.grow(100)
    viewer, seen = client_of(Role.VIEWER), 0
    for address in pages(event, festival):
        address += query.format(film=festival.films[0].pk, topic=festival.topics[0].pk)
        for number, filters in numbers_and_links(viewer.get(address).text):
            assert len(Scope.from_query(event, filters).selection) == number, (address, filters)
            seen += 1
    assert seen > 30


def test_the_pages_of_posts_hold_each_post_once(event, festival, client_of):
    posts, viewer = festival.grow(100), client_of(Role.VIEWER)
    listed = [
        card.pk
        for page in range(1, 5)
        for card in viewer.get(f"/events/fest/posts/?order=oldest&page={page}").context["cards"]
    ]
    assert listed == [post.pk for post in sorted(posts, key=lambda post: (post.time, post.pk))]


def test_queries_do_not_grow_with_the_event(event, festival, client_of):
    festival.grow(200)  # enough for every part of every page to have something to show
    organiser = client_of()
    site = ["filters", "live", "live/wall", "report", "export", "alerts", "ratings", "accuracy", "sources", "uploads"]
    api = ["summary", "timeline", "entities", "topics", "influencers", "posts", "moments", "ratings", "alerts", "jobs"]
    api += [f"entities/{festival.films[0].pk}", f"topics/{festival.topics[0].pk}", "evaluations", "sources", "imports"]
    addresses = [
        *pages(event, festival),
        *(f"/events/fest/{name}/?" for name in (*site, "people", "settings")),
        *(f"/api/events/fest/{name}/?" for name in api),
        "/?",
        "/api/events/?",
        f"{SummaryLink.objects.create(event=event, hides_rankings=False).link}?",
    ]

    def count_queries():
        organiser.get("/events/fest/")  # reads the facts into memory
        counts = {}
        for address in addresses:
            with CaptureQueriesContext(connection) as queries:
                assert organiser.get(address).status_code == 200, address
            counts[address] = len(queries)
        return counts

    small = count_queries()
    festival.grow(400)
    assert {
        address: (small[address], count) for address, count in count_queries().items() if count > small[address]
    } == {}


def test_pages_without_posts_say_what_to_do_next(event, client_of):
    organiser, viewer = client_of(), client_of(Role.VIEWER)
    for page in ("", "entities/", "topics/", "influencers/", "posts/"):
        assert "Upload posts" in organiser.get(f"/events/fest/{page}").text
        assert "once an organiser adds posts" in viewer.get(f"/events/fest/{page}").text


def test_posts_without_authors_are_explained_and_leave_no_empty_cards(event, say, client_of):
    say("A feedback card", author=None, times=3)
    viewer = client_of(Role.VIEWER)
    assert "With an author column in your file" in viewer.get("/events/fest/influencers/").text
    assert re.findall("<h2>(.*?)</h2>", viewer.get("/events/fest/").text) == [
        *("In short", "The mood", "Most discussed", "Best received")
    ]


@pytest.mark.parametrize("query", ["q=absent", "since=2030-01-01", "entity=999999", "topic=999999", "page=-1&order=x"])
def test_filters_that_match_nothing_break_no_page(query, event, festival, client_of):
    festival.grow(100)
    viewer = client_of(Role.VIEWER)
    assert {viewer.get(address + query).status_code for address in pages(event, festival)} == {200}


def test_a_chip_does_not_name_another_events_film(event, add_film, client_of):
    film = add_film("Confidential Harbour")
    outsider = client_of(Role.VIEWER, Event.objects.create(slug="other", name="Other"))
    page = outsider.get(f"/events/other/posts/?entity={film.pk}").text
    assert ("Not found" in page, "Confidential" in page) == (True, False)


def test_what_a_post_holds_is_shown_as_text_and_pictures_come_from_networks_alone(event, say, client_of):
    pictures = ("https://tracker.example/pixel.gif", "http://pbs.twimg.com/media/a.jpg")
    say("<script>alert(1)</script>", links=("javascript:alert(2)",), media=pictures, url="javascript:alert(3)")
    for address in ("/events/fest/", "/events/fest/posts/"):
        page = client_of(Role.VIEWER).get(address).text
        assert [bad for bad in ("<script>alert", 'href="javascript', "tracker.example") if bad in page] == []
        assert re.search(r'<img[^>]* src="https://pbs.twimg.com/media/a.jpg"[^>]* referrerpolicy="no-referrer"', page)
