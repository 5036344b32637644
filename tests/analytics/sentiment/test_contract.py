"""What holds for every method that ships."""

from pkgutil import resolve_name

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.sentiment import METHODS
from analytics.sentiment.adaptation import Adapted, learn
from analytics.sentiment.base import LABELS, Passage
from tests.analytics.sentiment.passages import about

PASSAGES = [
    *(about(f"Tide was {word} tonight", "Tide") for word in ("great", "bad", "long", "on", "fun", "late", "good")),
    about("Loved Tide, hated Salt", "Tide", "Salt"),
    about("Υπέροχη ταινία, μπράβο", language="el"),
    about("Bu film harika", language="tr"),
    about("What a day. " * 200 + "Tide is awful", "Tide"),
    Passage("Wonderful", "en", ((),)),
    Passage("", "und"),
]


@pytest.fixture(scope="module", params=["neural", "naive-bayes", "adapted"])
def classifier(request):
    if request.param != "adapted":
        return resolve_name(METHODS[request.param])()
    base = resolve_name(METHODS["neural"])()
    return Adapted(base, learn(base, PASSAGES[:3], ["positive", "negative", "negative"]))


@st.composite
def passages(draw):
    awkward = st.sampled_from(["\ue000", "&#57344;", "&#xE000", "\ud83d", "\0", "#", "@", "http://", "RT @", " ", "ΑΣ"])
    text = "".join(draw(st.lists(awkward | st.text(max_size=8), max_size=8)))
    span = st.lists(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted).map(tuple)
    targets = st.lists(st.lists(span, max_size=2).map(tuple), max_size=3).map(tuple)
    return Passage(text, draw(st.sampled_from(["en", "el", "und"])), draw(targets))


@given(passage=passages())
def test_any_passage_gets_an_opinion_for_itself_and_each_target(classifier, passage):
    (judgement,) = classifier.classify([passage])
    assert len(judgement.toward) == len(passage.targets)
    for opinion in (judgement.overall, *judgement.toward):
        assert sum(opinion.probabilities) == pytest.approx(1, abs=1e-5)
        assert opinion.probabilities[LABELS.index(opinion.label)] == max(opinion.probabilities)


def test_a_result_does_not_depend_on_the_other_passages(classifier):
    assert classifier.classify(PASSAGES) == [classifier.classify([passage])[0] for passage in PASSAGES]


def test_a_target_with_no_span_gets_the_sentiment_of_the_post(classifier):
    (judgement,) = classifier.classify([Passage("I love it, what a great film", "en", ((),))])
    assert judgement.toward == (judgement.overall,)
    assert judgement.overall.label == "positive"


def test_no_passages(classifier):
    assert classifier.classify([]) == []
