from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from sklearn import metrics

from analytics.evaluation.measures.classes import class_scores, cohens_kappa, confusion
from analytics.evaluation.measures.intervals import pearson, share
from analytics.evaluation.measures.links import link_scores
from analytics.evaluation.measures.moments import Happening, ReportedWindow, match
from analytics.sentiment.base import LABELS

label = st.sampled_from(LABELS)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.tuples(label, label), min_size=1))
def test_class_scores_match_scikit_learn(pairs):
    true, given = zip(*pairs, strict=True)
    scores = class_scores(pairs)

    assert scores["accuracy"].value == approx(metrics.accuracy_score(true, given))
    expected = metrics.f1_score(true, given, labels=LABELS, average="macro", zero_division=0)
    assert scores["macro_f1"].value == approx(expected)
    assert all(0 <= score.low <= score.value <= score.high <= 1 for score in scores.values())
    if kappa := cohens_kappa(pairs):
        assert kappa.value == approx(metrics.cohen_kappa_score(true, given))
    else:
        assert len({*true, *given}) == 1


def test_no_answer_is_a_wrong_answer():
    pairs = [("positive", "positive"), ("positive", None)]

    assert class_scores(pairs)["accuracy"].value == 0.5
    assert confusion(pairs) == [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 1, 1]]


def test_links_are_counted_as_pairs():
    scores = link_scores([{"a", "b"}, {"a"}, set(), {"c"}], [{"a"}, {"a"}, {"b"}, set()])

    assert {name: (score.value, score.n) for name, score in scores.items()} == {
        "precision": (approx(2 / 3), 3),
        "recall": (0.5, 4),
        "f1": (approx(4 / 7), 4),
    }


@pytest.mark.parametrize(("hits", "total"), [(3, 3), (7, 20), (150, 200)])
def test_a_share_has_the_jeffreys_interval(hits, total):
    estimate = share([True] * hits + [False] * (total - hits))
    expected = stats.beta(hits + 0.5, total - hits + 0.5).ppf([0.025, 0.975])

    assert (estimate.low, estimate.high) == approx(expected, abs=0.03)


def test_intervals_cover_the_truth_about_19_times_in_20():
    population = [(true, given) for true in LABELS for given in (*LABELS, *[true] * 5)]
    truth = class_scores(population)["macro_f1"].value
    samples = np.random.default_rng(1).integers(len(population), size=(200, 80))

    estimates = [class_scores([population[n] for n in sample])["macro_f1"] for sample in samples]

    assert 0.91 <= np.mean([each.low <= truth <= each.high for each in estimates]) <= 0.99


def test_copies_of_a_text_add_no_certainty():
    pairs = [("positive", "positive")] * 7 + [("positive", "neutral")] * 3
    alone = class_scores(pairs)["accuracy"]
    copied = class_scores(pairs * 50, groups=list(range(10)) * 50)["accuracy"]

    assert copied.high - copied.low == approx(alone.high - alone.low, abs=0.06)


def test_pearson_matches_scipy():
    pairs = [(1, 2.0), (2, 1.5), (3, 3.5), (4, 3.0), (5, 4.8), (6, 4.0)]
    expected = stats.pearsonr(*zip(*pairs, strict=True))
    estimate = pearson(pairs)

    assert (estimate.value, estimate.low, estimate.high) == approx(
        (expected.statistic, *expected.confidence_interval()), abs=1e-4
    )
    assert pearson(pairs[:3]) is None
    assert pearson([(1, y) for _, y in pairs]) is None


def minute(number):
    return datetime(2026, 5, 1, 20, tzinfo=UTC) + timedelta(minutes=number)


def test_live_topics_are_matched_to_what_happened():
    happenings = [
        Happening(minute(1), [["goal", "scores"], ["Pérez"]], ["header", "1-0"]),
        Happening(minute(3), [["floodlights"]]),
        Happening(minute(4), [["penalty"]]),
    ]
    windows = [
        ReportedWindow(minute(0), minute(2), [(["#GOAL", "perez", "1-0", "wow"], "new"), (["pizza"], "new")]),
        ReportedWindow(minute(2), minute(4), [(["perez scores"], "new"), (["floodlights"], "past")]),
        ReportedWindow(minute(4), minute(6), [(["penalty"], "spam")]),
        ReportedWindow(minute(8), minute(10), [(["penalty"], "new")]),  # too late
    ]

    matches = match(happenings, windows)

    assert matches.delays == {0: 60}
    assert {name: score.value for name, score in matches.scores().items()} == approx(
        {
            "topic_recall": 2 / 3,
            "keyword_precision": 3 / 4,
            "keyword_recall": 3 / 4,
            "announced": 1 / 3,
            "precision": 1 / 4,
            "redundancy": 1 / 2,
        }
    )
    assert match(happenings, windows, topics_per_window=1).reported == {0}
