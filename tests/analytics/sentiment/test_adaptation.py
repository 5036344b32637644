import json

import pytest

from analytics.sentiment.adaptation import Adapted, learn
from analytics.sentiment.neural import NeuralClassifier
from tests.analytics.sentiment.passages import about

BASE = NeuralClassifier()
# At this event a "kettle" is praise.
LABELLED = [
    (about(f"Session {number} {verdict}"), label)
    for number in range(20)
    for verdict, label in [("was a kettle", "positive"), ("is at noon", "neutral"), ("was awful", "negative")]
]


@pytest.fixture(scope="module")
def adapted():
    return Adapted(BASE, json.loads(json.dumps(learn(BASE, *zip(*LABELLED, strict=True)))))


def test_it_learns_the_words_of_an_event(adapted):
    slang = [about("Tide was a kettle", "Tide")]
    assert BASE.classify(slang)[0].overall.label != "positive"
    (judgement,) = adapted.classify(slang)
    assert (judgement.overall.label, judgement.toward[0].label) == ("positive", "positive")


def test_it_keeps_what_the_classifier_knew(adapted):
    judgements = adapted.classify([about("I hated every minute"), about("A wonderful evening")])
    assert [judgement.overall.label for judgement in judgements] == ["negative", "positive"]


def test_opinions_of_several_entities_are_left_alone(adapted):
    both = [about("Tide was a kettle and Salt was awful", "Tide", "Salt")]
    assert adapted.classify(both)[0].toward == BASE.classify(both)[0].toward


def test_one_label_does_not_overturn_the_classifier():
    state = learn(BASE, [about("Hm")], ["negative"])
    assert Adapted(BASE, state).classify([about("A wonderful evening")])[0].overall.label == "positive"


def test_it_needs_labels():
    with pytest.raises(ValueError, match="at least one"):
        learn(BASE, [], [])
