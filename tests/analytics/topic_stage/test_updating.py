from datetime import UTC, datetime

import numpy as np
import pytest

from analytics.models import Analysis, TopicMember
from analytics.topic_stage import update_topics, updating
from analytics.topic_stage.editing import edit_topic
from analytics.topic_stage.identity import carry_over
from analytics.topics.graph import GraphTopics
from monitoring.deleting import remove_posts
from monitoring.jobs.progress import CancelledError, Progress
from monitoring.models import Change, Event, Stale
from tests.analytics.topics.stories import CAT, PROJECTOR, TICKETS, large_event


def results(event):
    members = TopicMember.objects.filter(topic__event=event)
    return set(members.values_list("text__content", "topic__title", "score"))


def test_topics_are_stored_with_titles_and_no_text_waits(event, two_topics, contents):
    projector, tickets = two_topics
    assert (contents(projector), contents(tickets)) == (set(PROJECTOR), set(TICKETS))
    assert projector.title in PROJECTOR
    assert "ticket" in tickets.keywords
    assert event.topics.count() == 2
    assert not event.texts.waiting_for(Stale.TOPIC).exists()


def test_new_posts_join_a_topic_or_start_one_as_they_trickle_in(event, two_topics, tell, analyse, topic_of, contents):
    tell(["The ticket website is back and booking works"], 32)
    for place, text in enumerate(CAT):
        tell([text], 60 + place / 30)
        analyse()
    assert event.analysis.fitted_texts == 15  # no refit
    assert topic_of("The ticket website is back and booking works") == two_topics[1]
    assert contents(topic_of(CAT[0])) == set(CAT)
    assert topic_of(CAT[0]).title in CAT


def test_ids_survive_a_refit_and_only_moved_texts_are_noted(event, two_topics, tell, analyse, topic_of):
    tell(CAT, 60)
    analyse()
    before = [topic_of(texts[0]).pk for texts in (PROJECTOR, TICKETS, CAT)]
    update_topics(event, Progress(), refit=True)
    assert [topic_of(texts[0]).pk for texts in (PROJECTOR, TICKETS, CAT)] == before
    assert not event.changes.filter(subject=Change.Subject.TEXTS).exists()


def test_a_topic_absorbed_at_a_refit_leads_to_its_heir(event, two_topics):
    projector, tickets = two_topics
    texts = list(TopicMember.objects.values_list("text", flat=True))
    assert carry_over(event, texts, np.zeros(len(texts), int)) == [projector.pk]
    tickets.refresh_from_db()
    assert (tickets.shown_id, tickets.keywords) == (projector.pk, [])


def test_a_stray_text_does_not_hide_a_new_story(event, two_topics, tell):
    projector, _ = two_topics
    edit_topic(projector, title="", hidden=True, in_mood=True)
    texts = [*projector.members.values_list("text", flat=True), *(post.text_id for post in tell(CAT, 60))]
    old, new = carry_over(event, texts, np.array([0] * 5 + [1] * 6))
    assert old == projector.pk
    assert not event.topics.get(pk=new).hidden


@pytest.fixture
def beyond_the_sample(event, add_posts, monkeypatch):
    """Posts of six stories, more than a refit learns from."""
    monkeypatch.setattr(updating, "SAMPLE_SIZE", 90)
    monkeypatch.setattr(updating, "CHUNK_SIZE", 50)
    made, _ = large_event(stories=6, size=25, chatter=0)
    return [{"text": each.text.text, "time": datetime.fromtimestamp(1e9 + each.time, UTC)} for each in made]


def test_after_a_refit_the_order_of_arrival_does_not_matter(event, beyond_the_sample, add_posts, analyse, refit):
    add_posts(*beyond_the_sample)
    analyse()
    other = Event.objects.create(slug="other", name="Other", methods=event.methods)
    for part in beyond_the_sample[:99:-1], beyond_the_sample[99::-1]:
        add_posts(*part, to=other)
        analyse(other)
    refit(other)
    assert results(other) == results(event)
    assert len(results(event)) > 140


@pytest.mark.parametrize("reports", range(1, 5))
def test_an_interrupted_refit_is_finished_by_the_next_run(event, beyond_the_sample, add_posts, analyse, reports):
    class Interrupted(Progress):
        left = reports

        def report(self, *arguments):
            if not self.left:
                raise CancelledError
            self.left -= 1

    add_posts(*beyond_the_sample)
    analyse()
    undisturbed = results(event)
    event.topics.all().delete()
    with pytest.raises(CancelledError):
        update_topics(event, Interrupted(), refit=True)
    update_topics(event, Progress(), refit=False)
    assert results(event) == undisturbed
    assert event.topics.count() == len({title for _, title, _ in undisturbed})


def test_a_deleted_post_leaves_the_title_at_once(event, two_topics, analyse):
    projector, _ = two_topics
    quoted = projector.title
    remove_posts(event, event.posts.filter(text__content=quoted))
    projector.refresh_from_db()
    assert (projector.title, projector.keywords) == ("…", [])
    analyse()
    projector.refresh_from_db()
    assert projector.title in set(PROJECTOR) - {quoted}


@pytest.mark.parametrize("step", ["fit", "describe"])
def test_a_post_deleted_while_the_stage_computes_is_not_stored(event, two_topics, monkeypatch, analyse, step):
    quoted, compute = two_topics[0].title, getattr(GraphTopics, step)

    def compute_then_delete(*arguments):
        result = compute(*arguments)
        remove_posts(event, event.posts.filter(text__content=quoted))
        return result

    monkeypatch.setattr(GraphTopics, step, compute_then_delete)
    update_topics(event, Progress(), refit=True)
    assert len(results(event)) == 10
    assert not event.topics.filter(title=quoted).exists()


def test_a_text_that_was_set_aside_has_no_topic(event, two_topics, topic_of):
    event.texts.filter(content=TICKETS[0]).update(fault="ValueError")
    update_topics(event, Progress(), refit=True)
    assert topic_of(TICKETS[0]) is None
    assert topic_of(TICKETS[1]) == two_topics[1]


def test_off_removes_the_topics(event, two_topics, tell, analyse):
    event.methods["topics"] = "off"
    event.save()
    tell(CAT, 60)
    analyse()
    assert not event.topics.exists()
    assert not event.texts.waiting_for(Stale.TOPIC).exists()


@pytest.mark.parametrize("step", ["fit", "assign", "extend", "describe"])
def test_a_text_that_crashes_the_method_is_set_aside(event, two_topics, tell, analyse, topic_of, monkeypatch, step):
    compute = getattr(GraphTopics, step)

    def crash_on_one_text(method, *arguments):
        if any(message.text.text == CAT[1] for message in arguments[step != "fit"]):
            raise ValueError("cannot read this")
        return compute(method, *arguments)

    monkeypatch.setattr(GraphTopics, step, crash_on_one_text)
    tell(CAT, 60)
    Analysis.objects.update(refit_requested=step == "fit")
    analyse()
    assert [text.content for text in event.texts.set_aside()] == [CAT[1]]
    assert "cat" in topic_of(CAT[0]).keywords
