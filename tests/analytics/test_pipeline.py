from dataclasses import dataclass

import pytest

from analytics import sentiment
from analytics.facts import tallies
from analytics.facts.selection import select
from analytics.methods import apply_settings
from analytics.models import Sentiment, Verdict
from analytics.readings import read_texts
from analytics.sentiment.base import Judgement, Opinion
from monitoring.jobs.queueing import request_job
from monitoring.jobs.running import run_job
from monitoring.models import Event, Stale

judged = []
on_judging = []


@dataclass
class Cheerful:
    """Likes everything, and notes what it was asked."""

    is_broken: bool = False

    def classify(self, passages):
        if self.is_broken or any("poison" in passage.text for passage in passages):
            raise ValueError("cannot read this")
        while on_judging:
            on_judging.pop()()
        judged.extend(passage.text for passage in passages)
        opinion = Opinion("positive", (0.1, 0.1, 0.8))
        return [Judgement(opinion, (opinion,) * len(passage.targets)) for passage in passages]


@pytest.fixture(autouse=True)
def _cheerful(event, monkeypatch):
    monkeypatch.setitem(sentiment.METHODS, "cheerful", f"{__name__}:Cheerful")
    apply_settings(event, ["sentiment=cheerful", "topics=off"])
    judged.clear()


def reading_of(post, **options):
    return read_texts(post.event, [post.text_id], **options)[post.text_id]


def test_each_distinct_text_is_judged_once(event, add_posts, analyse):
    add_posts("What a night", "What a night", {"text": "What a night", "is_repost": True}, "Home now")
    analyse()
    analyse()
    add_posts("Home now", "One more")
    analyse()
    assert sorted(judged) == ["Home now", "One more", "What a night"]
    assert tallies.counts(select(event)).positive == 6


def test_a_new_film_redoes_only_the_sentiment_of_its_posts(add_posts, add_film, analyse):
    about, _ = add_posts("Just saw Winter Harbour", "Looking for coffee")
    analyse()
    judged.clear()
    add_film("Winter Harbour")
    analyse()
    assert judged == ["Just saw Winter Harbour"]
    [entity] = reading_of(about).entities
    assert (entity.key, entity.spans, entity.sentiment) == ("winter-harbour", [[9, 23]], "positive")


def test_an_upload_about_a_film_links_posts_that_name_none(add_posts, add_film, analyse):
    add_film("Winter Harbour")
    [card] = add_posts({"text": "Loved it!", "about": "winter-harbour"})
    analyse()
    assert [entity.key for entity in reading_of(card).entities] == ["winter-harbour"]


def test_switching_a_stage_off_clears_its_results(event, add_posts, add_film, analyse):
    add_film("Winter Harbour")
    [post] = add_posts("Just saw Winter Harbour")
    analyse()
    apply_settings(event, ["sentiment=off", "linking=off"])
    analyse()
    assert (reading_of(post).sentiment, reading_of(post).entities) == (None, [])
    assert tallies.counts(select(event)).unjudged == 1


def test_statistics_are_refitted_when_the_event_has_doubled(event, add_posts, analyse):
    sizes = []
    for batch in (["a", "b", "c"], ["d", "e"], ["f"]):
        add_posts(*batch)
        analyse()
        sizes.append(Event.objects.get().analysis.fitted_texts)
    assert sizes == [3, 3, 6]


def test_an_edit_during_the_analysis_is_not_lost(add_posts, add_film, analyse):
    [post] = add_posts("Just saw Winter Harbour")
    on_judging.append(lambda: add_film("Winter Harbour"))
    analyse()
    assert [entity.key for entity in reading_of(post).entities] == ["winter-harbour"]


def test_a_post_that_crashes_a_stage_is_set_aside_and_reported(event, add_posts, analyse, client_of):
    add_posts("one", "two", "poison", "three", "four")
    analyse()
    assert [(text.content, text.fault) for text in event.texts.set_aside()] == [
        ("poison", "ValueError: cannot read this")
    ]
    counts = tallies.counts(select(event))
    assert (counts.positive, counts.unjudged) == (4, 1)
    assert "cannot read this" in client_of().get("/events/fest/jobs/").text


def test_a_broken_method_blames_no_post(event, add_posts):
    add_posts("one", "two")
    apply_settings(event, ["sentiment.is_broken=true"])
    run_job(request_job(event, "analyse").pk)
    assert event.jobs.get().state == "failed"
    assert event.texts.waiting_for(Stale.SENTIMENT).count() == 2
    assert not Sentiment.objects.exists()


def test_a_verdict_wins_but_the_machines_finding_stays(event, add_posts, add_film, analyse):
    add_film("Winter Harbour")
    add_film("Paper Kites")
    [post] = add_posts("Just saw Winter Harbour")
    analyse()

    def toward(**verdict):
        Verdict.objects.update_or_create(event=event, digest=post.text.digest, defaults=verdict)
        return {entity.key: entity.sentiment for entity in reading_of(post).entities}

    assert toward(sentiment="negative") == {"winter-harbour": "negative"}
    assert toward(toward={"paper-kites": "neutral"}) == {"paper-kites": "neutral", "winter-harbour": "positive"}
    assert toward(entities=[]) == {}
    assert (reading_of(post).sentiment, reading_of(post, corrected=False).sentiment) == ("negative", "positive")


def test_a_keyword_keeps_its_meaning_and_a_title_does_not(event, add_posts, add_film, analyse):
    event.methods["sentiment"] = "neural"
    event.save()
    add_film("Total Disgrace", kind="keyword")
    add_film("Awful Misery")
    posts = add_posts("Tonight: total disgrace", "Tonight: “Awful Misery”")
    analyse()
    opinions = [[entity.sentiment for entity in reading_of(post).entities] for post in posts]
    assert opinions == [["negative"], ["neutral"]]
