import pytest

from analytics.summary.entities import entity_rows, ranked
from analytics.summary.influencers import influencers
from analytics.summary.scope import Scope
from analytics.summary.totals import moods, verdict
from monitoring.models import Role


@pytest.fixture
def film(add_film):
    return add_film("Salt")


@pytest.fixture
def row_of(event):
    return lambda film: next(row for row in entity_rows(Scope(event)) if row.id == film.pk)


def test_a_person_has_one_vote_however_often_they_post(film, say, row_of):
    say("Superb", "positive", about=film, times=4)
    say("Dreary", "negative", about=film, times=20, author="grump")
    assert (row_of(film).reception.people, row_of(film).reception.polarity) == (5, 0.6)
    assert row_of(film).counts.polarity == pytest.approx(-16 / 24)


def test_a_persons_mixed_opinions_average(film, say, row_of):
    say("Superb", "positive", about=film, times=3, author="torn")
    say("Dreary", "negative", about=film, author="torn")
    say("At nine", "neutral", about=film, times=2, author="torn")
    assert (row_of(film).reception.people, row_of(film).reception.total) == (1, 0.5)


def test_a_repost_is_a_share_and_not_a_vote(film, say, row_of):
    say("Superb", "positive", about=film, author="critic")
    say("Superb", "positive", about=film, times=9, is_repost=True, original_author="critic")
    assert (row_of(film).counts.posts, row_of(film).reception.people) == (10, 1)
    assert verdict(row_of(film).reception) == "Too few opinions"


def test_each_post_without_an_author_is_a_person(film, say, row_of):
    say("Superb", "positive", about=film, times=6, author=None)
    assert row_of(film).reception.people == 6


@pytest.mark.parametrize("kind", ["own", "team", "spam"])
def test_a_marked_account_stops_voting_at_once(kind, event, film, say, row_of, client_of):
    say("Superb", "positive", about=film, times=4)
    [post, _] = say("A masterpiece", "positive", about=film, author="Producer", times=2)
    mark = f"/events/fest/influencers/{post.author_id}/mark/"
    annotator = client_of(Role.ANNOTATOR)

    annotator.post(mark, {"kind": kind})
    assert (row_of(film).reception.people, row_of(film).counts.posts) == (4, 6)
    assert influencers(Scope(event), 5).advocates == []
    assert "Too few opinions" in annotator.get("/events/fest/entities/").text

    annotator.post(mark, {"kind": ""})
    assert row_of(film).reception.people == 5
    assert annotator.post(mark, {"kind": "famous"}).status_code == 400


def test_a_few_raves_do_not_top_the_ranking(event, add_film, say):
    niche, hit, unseen = add_film("Niche"), add_film("Hit"), add_film("Unseen")
    say("Niche is superb", "positive", about=niche, times=5)
    say("Hit is superb", "positive", about=hit, times=36)
    say("Hit is dreary", "negative", about=hit, times=4)
    say("Unseen is superb", "positive", about=unseen, times=4)
    say("Cheap tickets", "positive", about=add_film("Tickets", kind="keyword"), times=50)
    assert [row.title for row in ranked(entity_rows(Scope(event)))] == ["Hit", "Niche"]


def test_tickets_do_not_blur_the_mood_about_the_programme(event, film, add_film, say):
    outage = event.topics.create(title="Outage")
    say("Superb", "positive", about=film, times=10)
    say("No tickets", "negative", about=add_film("Tickets", kind="keyword"), topic=outage, times=10)

    def verdicts():
        return {about: mood.verdict for about, mood in moods(Scope(event)).items()}

    assert verdicts() == {"programme": "Very positive", "other": "Very negative"}
    event.topics.update(in_mood=False)
    assert verdicts() == {"programme": "Very positive", "other": "Too few opinions"}


def test_an_account_known_only_from_reposts_has_their_polarity(event, say):
    say("Dreary", "negative", times=2, is_repost=True, original_author="star")
    assert [(row.handle, row.counts.polarity) for row in influencers(Scope(event), 5).reposted] == [("star", -1)]


def test_reposts_that_the_network_reports_are_not_added_to_those_seen(event, say):
    say("Superb", author="star", reposts=40)
    say("Superb", times=3, is_repost=True, original_author="star", reposts=40)
    assert [(row.handle, row.count) for row in influencers(Scope(event), 5).reposted] == [("star", 40)]
