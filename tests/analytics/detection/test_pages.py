import re

import pytest

from analytics.detection.marks import mark_moment
from analytics.methods import apply_settings
from monitoring.models import Role
from monitoring.storing import store
from tests.analytics.detection.conftest import detect, records
from tests.analytics.live.streams import ADVERT, ALARM, PROJECTOR, chatter, happening

LIVE, WALL = "/events/fest/live/", "/events/fest/live/wall/"
CHATTER = chatter(900, gap=3)
POSTS = records(CHATTER, happening(PROJECTOR, 600), happening([ADVERT] * 8, 700), happening(ALARM, 800))


@pytest.fixture
def moments(event, set_clock, analyse):
    """The projector, then the alarm."""
    set_clock(905)
    store(event, POSTS)
    analyse()
    return list(event.moments.news().order_by("time"))


def judge(client, moment, **choice):
    return client.post(f"{moment.get_absolute_url()}judge/", choice)


def test_moments_are_listed_newest_first_and_spam_apart(moments, client_of):
    viewer = client_of(Role.VIEWER)
    page = viewer.get(LIVE).text
    assert page.index(moments[1].title) < page.index(moments[0].title)
    assert "premiere" not in page
    assert "Show on the wall" not in page
    assert "premiere" in viewer.get(f"{LIVE}?aside").text


def test_an_event_without_posts_has_a_live_page_and_a_wall(client_of):
    assert "Nothing yet" in client_of().get(LIVE).text
    assert "once staff have approved" in client_of().get(WALL).text


def test_a_moment_shows_its_posts_and_a_lost_one_leads_back(moments, client_of):
    viewer = client_of(Role.VIEWER)
    assert "sitting in darkness" in viewer.get(moments[0].get_absolute_url()).text
    assert viewer.get(f"{LIVE}moments/999999/").url == LIVE


def test_the_wall_shows_only_what_staff_have_approved(moments, client_of):
    viewer, annotator = client_of(Role.VIEWER), client_of(Role.ANNOTATOR)

    def on_the_wall():
        return [moment for moment in moments if moment.title in viewer.get(WALL).text]

    assert judge(viewer, moments[0], approve="1").status_code == 403
    assert on_the_wall() == []
    judge(annotator, moments[0], approve="1")
    assert on_the_wall() == [moments[0]]
    judge(annotator, moments[1], approve="1")
    judge(annotator, moments[0], approve="0")
    assert on_the_wall() == [moments[1]]
    judge(annotator, moments[1], label="spam")
    assert on_the_wall() == []


def test_a_rebuild_cannot_put_other_words_on_the_wall(event, moments, client_of):
    mark_moment(moments[0], is_approved=True)
    event.texts.filter(pk=moments[0].title_text).update(fault="ValueError")
    store(event, records([(599, "Rude words about the Apollon projector", "latecomer")]))
    detect(event)
    assert event.moments.news().earliest("time").title != moments[0].title
    assert moments[0].title in client_of().get(WALL).text


def test_staff_can_dismiss_a_moment_and_rescue_one_from_spam(event, moments, client_of):
    annotator, flood = client_of(Role.ANNOTATOR), event.moments.filter(status="spam").first()
    judge(annotator, moments[0], label="past")
    judge(annotator, flood, label="new")
    listed, aside = (annotator.get(address).text for address in (LIVE, f"{LIVE}?aside"))
    assert (moments[0].title in listed, moments[0].title in aside) == (False, True)
    assert (flood.get_absolute_url() in listed, flood.get_absolute_url() in aside) == (True, False)
    assert judge(annotator, moments[0], label="other").status_code == 400


def test_an_open_windows_topics_stay_hidden(event, arrive, set_clock, client_of):
    apply_settings(event, ["live=sfpm", "live.minutes=120"])
    arrive(records(happening(PROJECTOR, 0)), 0, 10)
    assert "projector" not in client_of().get(f"{LIVE}moments/").text
    set_clock(2 * 3600 + 5)
    assert "projector" in client_of().get(f"{LIVE}moments/").text


def test_polling_sends_nothing_until_something_changes(arrive, client_of):
    viewer = client_of(Role.VIEWER)
    arrive(POSTS, 0, 600)
    address = re.search(r'hx-get="([^"&]+)', viewer.get(f"{LIVE}moments/").text)[1]
    assert viewer.get(address).status_code == 204
    arrive(POSTS, 600, 615)
    assert "projector" in viewer.get(address).text
    assert "apollon + projector" in viewer.get(f"{LIVE}pace/").text


def test_markup_in_a_post_stays_text(event, moments, client_of):
    event.moments.update(title="<b>loud</b>", keywords=["<i>"])
    moments[0].refresh_from_db()
    mark_moment(moments[0], is_approved=True)
    for address in (LIVE, WALL, moments[0].get_absolute_url()):
        assert "&lt;b&gt;loud" in (page := client_of().get(address).text)
        assert "<b>loud" not in page


def test_an_organiser_starts_a_replay_at_a_listed_speed(moments, client_of):
    assert client_of(Role.ANNOTATOR).post(f"{LIVE}replay/", {"speed": 60}).status_code == 403
    organiser = client_of()
    assert organiser.post(f"{LIVE}replay/", {"speed": 0}).status_code == 400
    assert "Harbour Festival (replay)" in organiser.post(f"{LIVE}replay/", {"speed": 60}, follow=True).text


def test_in_a_browser_a_moment_appears_by_itself_and_goes_on_the_wall(transactional_db, event, member, visit):
    page = visit(member(), LIVE)
    page.get_by_text("Nothing yet").wait_for()
    store(event, records(CHATTER, happening(PROJECTOR, 600)))
    detect(event)
    page.get_by_role("button", name="Show on the wall").click()
    page.get_by_role("button", name="Take off the wall").wait_for()
    page.get_by_role("link", name="Wall view").click()
    assert "projector" in page.locator("#wall li").inner_text()
