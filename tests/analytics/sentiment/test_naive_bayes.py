from math import log, log2

import pytest

from analytics.sentiment.naive_bayes import NaiveBayesClassifier, marks, terms
from tests.analytics.sentiment.passages import about
from training.naive_bayes import fit
from training.sentiment.corpus import Example


def label(text, language="en", **settings):
    return NaiveBayesClassifier(**settings).classify([about(text, language=language)])[0].overall.label


def test_a_negation_joins_the_next_term():
    assert terms("@ann the crowd isn't very happy :( http://t.co/x", "en") == ["crowd", "nothappy", "crowd nothappy"]
    assert terms("Δεν άρεσε", "el") == ["notαρεσε"]


def test_emoticons_are_dropped_and_repeated_letters_trimmed():
    assert terms("goooood :D", "en") == ["good"]


@pytest.mark.parametrize(
    ("text", "index"), [("@ANN", 0), ("http://www.t.co/?A", 1), ("hi?", 2), ("nooo", 3), ("I DO", 4)]
)
def test_each_binary_feature(text, index):
    assert marks(text) == [position == index for position in range(5)]


def test_training_follows_the_equations():
    posts = [("good good", "positive"), ("good film!", "positive"), ("bad film", "negative"), ("bad", "negative")]
    model = fit([Example("test", text, "en", label) for text, label in posts], "en")
    # Terms seen once are dropped, which leaves 3, with 4 occurrences in positive posts and 3 in negative ones.
    assert model.term_odds == pytest.approx(
        {"good": log((4 / 7) / (1 / 6)), "bad": log((1 / 7) / (3 / 6)), "film": log((2 / 7) / (2 / 6))}
    )
    assert model.term_information == pytest.approx({"good": log2(2), "bad": log2(2), "film": 0})
    assert model.mark_odds[2] == pytest.approx([log((2 / 4) / (3 / 4)), log((2 / 4) / (1 / 4))])


def test_the_shipped_models():
    assert label("I love it, great show") == "positive"
    assert label("I hate it, the worst") == "negative"
    assert label("Hall B, row nine") == "neutral"
    assert label("Συγχαρητήρια, ευχαριστώ πολύ", "el") == "positive"


def test_the_threshold_decides_what_is_neutral():
    assert label("I love it, great show", threshold=0.5) == "neutral"


def test_a_language_with_no_model_uses_the_english_one():
    assert label("Bu film great", "tr") == "positive"
