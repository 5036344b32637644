from datetime import timedelta

import pytest

from analytics.facts.blocks import update_facts
from analytics.summary.overview import summarise
from analytics.summary.peaks import find_peaks
from analytics.summary.scope import Scope
from monitoring.models import Change
from tests.conftest import START


@pytest.fixture
def sentences(event):
    return lambda: {each.kind: (each.text, each.basis) for each in summarise(Scope(event)).sentences}


def test_the_most_discussed_and_the_best_and_worst_received(add_film, say, sentences):
    salt, home = add_film("Salt"), add_film("100% Home")
    say("Salt is superb", "positive", about=salt, times=6)
    say("Home is dreary", "negative", about=home, times=6)
    say("Home is fine", "positive", about=home, times=2)
    say("Home at nine", about=home, times=3, author="usher")
    assert sentences() == {
        "discussed": ("100% Home is the most discussed, in 11 posts.", "9 people · not checked"),
        "best": ("Salt is the best received, with 100% of opinions in favour.", "6 people · not checked"),
        "worst": ("100% Home is the worst received, with 75% of opinions against.", "8 people · not checked"),
    }


def test_a_liked_film_is_not_called_the_worst(add_film, say, sentences):
    salt, home = add_film("Salt"), add_film("Home")
    say("Salt is superb", "positive", about=salt, times=9)
    say("Home is superb", "positive", about=home, times=4)
    say("Home is dreary", "negative", about=home)
    assert sentences()["worst"][0] == "Home is the least well received, with 80% of opinions in favour."


def test_one_film_is_not_the_best_of_anything(add_film, say, sentences):
    say("Salt is superb", "positive", about=add_film("Salt"), times=9)
    assert list(sentences()) == ["discussed"]


def test_a_sentence_says_what_was_checked_and_counts_posts_where_nobody_is_named(event, add_film, say, sentences):
    salt = add_film("Salt")
    say("Salt at nine", about=salt, times=2, author=None)
    [post] = say("Salt, again", about=salt, author=None)
    event.verdicts.create(digest=post.text.digest, sentiment="positive")
    Change.note(event, Change.Subject.TEXTS, [post.text_id])
    update_facts(event)
    assert sentences()["discussed"][1] == "3 posts · 1 post checked"


def test_the_biggest_moment_is_named_by_its_topic_unless_that_is_hidden(event, say, sentences):
    say("Waiting", times=60)
    failure = event.topics.create(title="The projector has failed")
    say("No picture", "negative", topic=failure, times=20, time=START + timedelta(minutes=30))
    when = "The biggest moment was Thu 5 Nov, 20:30–20:31, with 21 posts"
    assert sentences() == {
        "topic": ("The biggest topic, with 20 posts, is “The projector has failed”.", "20 people · not checked"),
        "moment": (f"{when}: “The projector has failed”.", "21 people · not checked"),
    }
    event.topics.update(hidden=True)
    assert sentences() == {"moment": (f"{when}.", "21 people · not checked")}


@pytest.mark.parametrize(
    ("people", "ending"), [(20, " Opinions in favour fell from 100% to 0%."), (4, "")], ids=["clear", "too few"]
)
def test_what_changed_since_yesterday(people, ending, say, sentences):
    say("Opening", time=START)
    say("Superb", "positive", times=people + 1, time=START + timedelta(hours=10))
    say("Dreary", "negative", times=people, time=START + timedelta(hours=48))
    assert sentences()["change"][0] == (
        f"The 24 hours to Sat 7 Nov, 20:00 brought {people} posts, against {people + 1} the day before.{ending}"
    )


def test_a_moment_shorter_than_a_minute_is_given_in_seconds(say, sentences):
    say("Waiting", times=10)
    say("Goal", times=20, time=START + timedelta(minutes=5, seconds=12))
    assert sentences()["moment"][0] == "The biggest moment was Thu 5 Nov, 20:05:10–20:05:20, with 20 posts."


def test_a_peak_stands_clear_of_chance():
    assert find_peaks([100, 110, 95, 120, 100, 105, 90]) == []
    assert find_peaks([0, 0, 4, 0, 0]) == []
    assert find_peaks([10, 10, 60, 50, 10, 10, 10, 10, 40, 10, 10]) == [2, 8]
    assert find_peaks([*[500] * 20, *[900] * 8, 1000, *[900] * 8, *[500] * 20]) == [28]
