import numpy as np
import pytest

from analytics.topics import graph
from analytics.topics.base import NO_TOPIC, Message
from analytics.topics.features import FeatureSpace
from analytics.topics.graph import GraphTopics
from analytics.topics.stories import similarities
from analytics.topics.terms import key_of, keys_in
from analytics.topics.timing import Timing
from monitoring.text.prepared import PreparedText, prepare
from tests.analytics.topics.stories import CAT, HOUR, PROJECTOR, TICKETS, groups, large_event, messages, small_event

GREEK_TICKETS = [
    "Η ιστοσελίδα για τα εισιτήρια έπεσε μόλις άνοιξαν οι κρατήσεις",
    "Πάλι έπεσε η ιστοσελίδα, αδύνατες οι κρατήσεις για εισιτήρια",
    "Η ιστοσελίδα βγάζει σφάλμα στις κρατήσεις για εισιτήρια",
    "Δεν μπορώ να αγοράσω εισιτήρια, έπεσε η ιστοσελίδα",
]


def test_five_posts_can_be_a_topic():
    assert GraphTopics().fit(messages(TICKETS))[0].topics.tolist() == [0] * 5


def test_a_story_is_one_topic_across_languages():
    topics = GraphTopics().fit(small_event())[0].topics
    assert topics[:6].tolist() == [topics[0]] * 6 != [NO_TOPIC] * 6


def test_translations_join_in_an_event_too_large_to_encode(monkeypatch):
    monkeypatch.setattr(graph, "ALWAYS_ENCODED", 0)
    monkeypatch.setattr(graph, "MOST_ENCODED", 0)
    event = [*messages(TICKETS), *messages(GREEK_TICKETS), *messages(CAT, 30), *messages(PROJECTOR[:5], 60)]
    expected = {frozenset(range(9)), frozenset(range(9, 14)), frozenset(range(14, 19))}
    assert groups(GraphTopics().fit(event)[0].topics.tolist()) == expected


def test_a_large_event_keeps_recurring_stories_whole_and_one_word_chatter_out():
    event, stories = large_event()
    grouping, memory = GraphTopics().fit(event)
    told = [place for place, story in enumerate(stories) if story is not None]
    assert groups(grouping.topics[told].tolist()) == groups([stories[place] for place in told])
    assert (np.delete(grouping.topics, told) == NO_TOPIC).mean() > 0.95
    assert memory["usual_meaning"].size == 0


def test_time_counts_only_where_stories_keep_to_a_time():
    event, stories = large_event(chatter=0)
    timed = [
        Message(each.text, story * 36 * HOUR + each.time / 720) for each, story in zip(event, stories, strict=True)
    ]

    def odds_of_a_minute(posts):
        features = FeatureSpace.learn(posts)[1]
        return Timing.learn(similarities(features), features.times).odds(np.array(60.0))

    assert odds_of_a_minute(event) == pytest.approx(1, abs=0.15)
    assert odds_of_a_minute(timed) > 3


def test_a_name_has_one_key_in_every_language_and_alphabet():
    assert keys_in(PreparedText("Amy", "en")) == keys_in(PreparedText("Amy", "es"))
    assert key_of("απολλωνα") == key_of("apollon")
    assert set(keys_in(prepare("#SaltRoad"))) >= set(keys_in(prepare("salt road")))


def test_the_events_own_name_is_ignored_but_not_the_words_of_a_story_that_fills_half_of_it():
    event, stories = large_event(stories=2, size=60, chatter=0)
    named = [
        Message(PreparedText(f"{each.text.text} {('storm', 'strike')[story]} {'harbourfest' * (place % 2)}", "en"))
        for place, (each, story) in enumerate(zip(event, stories, strict=True))
    ]
    weights = FeatureSpace.learn(named)[0].weights_of([key_of(word) for word in ("harbourfest", "storm", "strike")])
    assert (weights > 0).tolist() == [False, True, True]
