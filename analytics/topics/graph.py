"""Topics as communities in a graph of messages that are close in words, meaning and time."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

import numpy as np
from scipy.sparse import csr_matrix

from analytics.topics import titles
from analytics.topics.base import NO_TOPIC, Description, Grouping, Integers, Memory, Message
from analytics.topics.features import Features, FeatureSpace
from analytics.topics.languages import join_translations
from analytics.topics.profiles import Profiles
from analytics.topics.stories import find_stories, similarities, without_small
from analytics.topics.timing import Timing, transitivity

# Encoding is slow, and adds nothing once there are enough posts for stories to stand out by their words.
ALWAYS_ENCODED, MOST_ENCODED, CLEAR_WORDS = 1500, 6000, 0.42
SMALLEST_TOPIC = 3
TEXTS_PER_REQUIRED_MEMBER = 2500  # In a large event, a handful of similar posts is chance.


@dataclass(frozen=True)
class GraphTopics:
    """It has no settings: what it needs, it learns from the event."""

    def fit(self, messages: Sequence[Message], names: Sequence[str] = ()) -> tuple[Grouping, Memory]:
        space, features = FeatureSpace.learn(messages)
        similar = similarities(features)
        if _needs_meanings(similar):
            space = space.with_meanings(messages)
            features = space.features(messages)
            similar = similarities(features)
        timing = Timing.learn(similar, features.times)
        smallest = max(SMALLEST_TOPIC, len(messages) // TEXTS_PER_REQUIRED_MEMBER)
        topics = find_stories(messages, features, similar, timing, smallest)
        found = _scored(topics, features, Profiles.of(features, topics), timing)
        topics = join_translations(messages, features, found, timing)
        profiles = Profiles.of(features, topics).trimmed()
        settings = {"timing": np.array(astuple(timing)), "smallest": np.array(smallest)}
        return _scored(topics, features, profiles, timing), {**space.freeze(), **profiles.freeze(), **settings}

    def assign(self, memory: Memory, messages: Sequence[Message]) -> Grouping:
        return Profiles.recall(memory).place(FeatureSpace.recall(memory).features(messages), Timing(*memory["timing"]))

    def extend(self, memory: Memory, messages: Sequence[Message], placed: Grouping) -> tuple[Grouping, Memory]:
        """A story that is mostly in one topic takes its other messages there. Any other becomes a topic."""
        features, known = FeatureSpace.recall(memory).features(messages), Profiles.recall(memory)
        timing, smallest, topics = Timing(*memory["timing"]), int(memory["smallest"]), placed.topics.copy()
        stories = find_stories(messages, features, similarities(features), timing, smallest)
        started = np.full(len(topics), NO_TOPIC)
        for story in range(stories.max(initial=NO_TOPIC) + 1):
            inside = stories == story
            outsiders, votes = inside & (topics == NO_TOPIC), np.bincount(topics[inside & (topics != NO_TOPIC)])
            if votes.max(initial=0) * 2 >= inside.sum():
                topics[outsiders] = votes.argmax()
            else:
                started[outsiders] = story
        started = without_small(started, smallest)
        topics = np.where(started == NO_TOPIC, topics, started + len(known))
        profiles = known.followed_by(Profiles.of(features, started).trimmed())
        return _scored(topics, features, profiles, timing), {**memory, **profiles.freeze()}

    def describe(self, memory: Memory, members: Sequence[Message]) -> Description:
        reposted = {place for place, member in enumerate(members) if member.posts > 1}
        return titles.describe([member.text for member in members], FeatureSpace.recall(memory).weights_of, reposted)


def _needs_meanings(similar_by_words: csr_matrix) -> bool:
    size = similar_by_words.shape[0]
    return bool(0 < size <= MOST_ENCODED) and (size <= ALWAYS_ENCODED or transitivity(similar_by_words) < CLEAR_WORDS)


def _scored(topics: Integers, features: Features, profiles: Profiles, timing: Timing) -> Grouping:
    scores, members = np.zeros(len(topics)), np.flatnonzero(topics != NO_TOPIC)
    scores[members] = profiles.typicality(features.of(members), topics[members], timing)
    return Grouping(topics, scores)
