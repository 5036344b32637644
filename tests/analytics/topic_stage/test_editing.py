import pytest
from django.urls import reverse

from analytics.models import Topic
from analytics.topic_stage.editing import edit_topic, merge_candidates, merge_topics, separate_topic
from monitoring.deleting import remove_posts
from monitoring.errors import InputError
from monitoring.models import Event, Role
from tests.analytics.topics.stories import CAT, PROJECTOR, TICKETS

LATE = "The ticket website is back and booking works"


@pytest.mark.parametrize("method", ["graph", "nearest-neighbour"])
def test_edits_survive_a_refit_and_another_method(event, two_topics, tell, refit, topic_of, method):
    edit_topic(two_topics[1], title="Booking outage", hidden=True, in_mood=False)
    event.methods["topics"] = method
    event.save()
    tell([LATE], 31)
    tell(CAT, 60)
    refit()
    topic = topic_of(LATE)
    assert (topic, topic.title, topic.hidden, topic.in_mood) == (two_topics[1], "Booking outage", True, False)
    assert not topic_of(CAT[0]).hidden


def test_an_own_title_outlasts_a_deletion_and_can_be_given_back(event, two_topics, analyse, topic_of):
    edit_topic(two_topics[0], title="Breakdown", hidden=False, in_mood=True)
    remove_posts(event, event.posts.filter(text=two_topics[0].quoted))
    analyse()
    assert Topic.objects.get(pk=two_topics[0].pk).title == "Breakdown"
    edit_topic(two_topics[0], title="", hidden=False, in_mood=True)
    analyse()
    topic = Topic.objects.get(pk=two_topics[0].pk)
    assert topic.title in PROJECTOR
    assert not topic.edited


def test_a_merge_takes_new_posts_survives_a_refit_and_can_be_undone(event, two_topics, tell, analyse, refit, contents):
    projector, tickets = two_topics
    merge_topics(tickets, into=projector)
    tell([LATE], 31)
    analyse()
    assert contents(projector) == {*PROJECTOR, *TICKETS, LATE}
    refit()
    assert contents(projector) == {*PROJECTOR, *TICKETS, LATE}
    assert list(event.topics.current()) == [projector]

    separate_topic(tickets, projector)
    refit()
    assert (contents(projector), contents(tickets)) == (set(PROJECTOR), {*TICKETS, LATE})
    assert not event.topics.filter(edited=True).exists()


def test_merges_never_chain_or_loop(two_topics, tell, analyse, topic_of):
    tell(CAT, 60)
    analyse()
    (projector, tickets), cat = two_topics, topic_of(CAT[0])
    merge_topics(tickets, into=projector)
    merge_topics(projector, into=cat)
    assert set(cat.parts.all()) == {projector, tickets}
    for topic, into in (cat, tickets), (cat, cat):
        with pytest.raises(InputError):
            merge_topics(topic, into)


def test_candidates_are_found_without_case_or_accents(two_topics):
    assert merge_candidates(two_topics[0], "TÍCKET", 5) == [two_topics[1]]
    assert merge_candidates(two_topics[0], "projector", 5) == []


@pytest.mark.parametrize("name", ["topic-edit", "topic-merge", "topic-separate"])
def test_only_this_events_annotators_may_edit(event, two_topics, client_of, name):
    other = Event.objects.create(slug="other", name="Other")
    ids = [topic.pk for topic in two_topics][: 1 if name == "topic-edit" else 2]
    outsider, edit = client_of(Role.ORGANISER, of=other), {"title": "Mine"}
    assert client_of(Role.VIEWER).post(reverse(name, args=[event.slug, *ids]), edit).status_code == 403
    assert outsider.post(reverse(name, args=[event.slug, *ids]), edit).status_code == 404
    assert outsider.post(reverse(name, args=[other.slug, *ids]), edit).status_code == 404
    assert not event.topics.filter(edited=True).exists()


def test_a_title_that_is_too_long_is_refused_and_kept_in_the_form(event, two_topics, client_of):
    url = reverse("topic-edit", args=[event.slug, two_topics[0].pk])
    page = client_of(Role.ANNOTATOR).post(url, {"title": "<b>" + "x" * 300}).text
    assert "at most 300 characters" in page
    assert "&lt;b&gt;xxx" in page
    assert not event.topics.filter(edited=True).exists()


def test_an_annotator_renames_merges_and_separates_in_the_browser(two_topics, member, visit, transactional_db):
    projector, tickets = two_topics
    annotator, ticket_url = member(Role.ANNOTATOR), tickets.get_absolute_url()
    page = visit(annotator, projector.get_absolute_url())

    page.get_by_text("Rename, hide or merge").click()
    page.get_by_label("Your own title").fill("Things that <broke>")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("heading", name="Things that <broke>").wait_for()

    page.get_by_text("Rename, hide or merge").click()
    page.get_by_label("Find a topic").fill("zebra")
    page.get_by_text("No other topic matches").wait_for()
    page.get_by_label("Find a topic").fill("ticket")
    page.get_by_role("button", name="Merge", exact=True).click()
    page.get_by_text("The topics are merged").wait_for()
    assert visit(annotator, ticket_url).url.endswith(projector.get_absolute_url())

    page.get_by_text("Rename, hide or merge").click()
    page.get_by_role("button", name="Separate").click()
    page.get_by_text("separate again").wait_for()
    assert tickets.members.count() == len(TICKETS)
