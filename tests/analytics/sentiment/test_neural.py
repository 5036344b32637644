"""Plain cases that any usable model gets right. Accuracy is measured by benchmarks.sentiment."""

import pytest

from analytics.sentiment import neural
from analytics.sentiment.neural import STAGE_FILES, NeuralClassifier
from tests.analytics.sentiment.passages import about


def judge(passage):
    return NeuralClassifier().classify([passage])[0]


def labels_toward(passage):
    return [opinion.label for opinion in judge(passage).toward]


@pytest.mark.parametrize(
    ("text", "language", "label"),
    [
        ("A wonderful evening, thank you all", "en", "positive"),
        ("That was not enjoyable at all", "en", "negative"),
        ("The second session is in the east wing at four", "en", "neutral"),
        ("😍😍😍", "und", "positive"),
        ("😡😡", "und", "negative"),
        ("Πανέμορφη παράσταση, μπράβο σε όλους", "el", "positive"),
        ("ΑΠΑΙΣΙΑ ΠΑΡΑΣΤΑΣΗ, ΝΤΡΟΠΗ ΣΑΣ", "el", "negative"),
        ("h parastash htan apaisia kai poly vareth", "el", "negative"),
        ("Η έκθεση ανοίγει την Τρίτη στις επτά", "el", "neutral"),
        ("Bu konser gerçekten harikaydı", "tr", "positive"),
        ("Это был ужасный фильм", "ru", "negative"),
        ("最高の映画でした", "ja", "positive"),
    ],
)
def test_the_sentiment_of_a_post(text, language, label):
    assert judge(about(text, language=language)).overall.label == label


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Tide was a joy to watch but Salt was terribly boring", "en"),
        ("I couldn't stand Salt. Tide, though, is wonderful", "en"),
        ("Πανέμορφο το Tide, αλλά το Salt ήταν πολύ βαρετό", "el"),
    ],
)
def test_opposite_opinions_in_one_post(text, language):
    assert labels_toward(about(text, "Tide", "Salt", language=language)) == ["positive", "negative"]


def test_the_words_of_a_title_change_nothing():
    grim, sweet = (judge(about(f"{title} is on at eight", title)) for title in ("Hateful Misery", "Lovely Joy"))
    assert grim == sweet
    assert grim.overall.label == "neutral"


def test_a_long_post_is_judged_around_each_mention():
    filler = "The bus leaves from the square at ten and stops at the station. " * 40
    text = f"{filler}Tide is a wonderful film, I loved it. {filler}Salt is a terrible film, I hated it. {filler}"
    assert labels_toward(about(text, "Tide", "Salt")) == ["positive", "negative"]


def test_an_easy_post_leaves_early_unless_the_margin_forbids_it():
    def stages_run(classifier):
        _, evidence = classifier.read([about("I love this so much, best night ever!")])
        return evidence.stages_run.item()

    assert stages_run(NeuralClassifier()) <= 1
    assert stages_run(NeuralClassifier(margin=1)) == len(STAGE_FILES)


def test_chunks_and_threads_change_nothing(monkeypatch):
    passages = [about(f"Row {number} had a {'very ' * number}good view") for number in range(7)]
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    expected = NeuralClassifier().classify(passages)
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    monkeypatch.setattr(neural, "CHUNK", 3)
    assert NeuralClassifier().classify(passages) == expected


def test_a_margin_out_of_range_is_refused():
    with pytest.raises(ValueError, match="between 0 and 1"):
        NeuralClassifier(margin=30)
