from dataclasses import replace

import numpy as np
import pytest

from analytics.topics import nearest_neighbour
from analytics.topics.base import NO_TOPIC
from analytics.topics.nearest_neighbour import NearestNeighbourTopics
from analytics.topics.vectors import TermWeights, columns_of, count_terms
from tests.analytics.topics.stories import CAT, CHATTER, large_event, messages


def topics(posts, **settings):
    return NearestNeighbourTopics(**settings).fit(posts)[0].topics.tolist()


def test_weights_follow_equations_2_and_3():
    weights = TermWeights.learn(count_terms([["a", "b"], ["a", "c"], ["a"], ["b"]]), boosted=["c"], boost=2)
    expected = [1 + np.log(4 / 3), 1 + np.log(2), 2 * (1 + np.log(4)), 1 + np.log(4)]
    assert weights.of(columns_of(["a", "b", "c", "unseen"])) == pytest.approx(expected)


def test_a_single_message_is_an_outlier_but_a_reposted_one_is_not():
    posts = messages(CHATTER[:2])
    assert topics([posts[0], replace(posts[1], posts=2)]) == [NO_TOPIC, 0]


def test_clusters_merge_by_their_centroids():
    reposted = [replace(each, posts=2) for each in messages(CAT[:2])]
    assert topics(reposted, threshold=0.99, merge_threshold=0.99) == [0, 1]
    assert topics(reposted, threshold=0.99, merge_threshold=0.25) == [0, 0]


def test_hashing_finds_a_neighbour_beyond_the_recent_messages(monkeypatch):
    monkeypatch.setattr(nearest_neighbour, "RECENT_MESSAGES", 8)
    between, _ = large_event(stories=0, chatter=100)
    found = topics([*messages([CAT[0]], -1), *between, *messages([CAT[0] + " today"], 1000)])
    assert found[0] == found[-1] != NO_TOPIC


def test_the_title_is_the_most_frequent_sequence():
    posts = messages(["Wow, Salt wins the audience award", "Salt wins the audience award tonight", "Salt wins again"])
    assert NearestNeighbourTopics().describe({}, posts).title == "salt wins the audience award"
