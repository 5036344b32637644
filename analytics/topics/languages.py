"""Join topics that tell one story in different languages, by the meaning of a few typical messages."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from analytics.topics.base import NO_TOPIC, Floats, Grouping, Integers, Message
from analytics.topics.features import Features
from analytics.topics.meaning import meanings_of, unit
from analytics.topics.timing import Timing
from analytics.topics.vectors import membership, renumber
from monitoring.text.language import UNKNOWN

ENCODED_TEXTS, MOST_PER_TOPIC = 360, 8  # which bound the cost
SAME_MEANING = {2: 0.65, MOST_PER_TOPIC: 0.5}  # by texts per topic: fewer match more often by chance
ALREADY_COMPARED = 0.2  # more is asked where the graph knew the meanings and still kept two topics apart
LEAST_TIME_ODDS = 0.9
CENTRING_PRIOR = 50  # texts


def join_translations(messages: Sequence[Message], features: Features, found: Grouping, timing: Timing) -> Integers:
    """Two topics in different languages join if each is the other's best match and they are talked of at one time."""
    members = membership(found.topics)
    rows = np.split(members.indices, members.indptr[1:-1])
    largest = np.argsort(-np.diff(members.indptr), kind="stable")[: ENCODED_TEXTS // 2]
    languages = np.array([_main_language([messages[row] for row in rows[topic]]) for topic in largest])
    if len(set(languages) - {UNKNOWN}) < 2:
        return found.topics

    count = min(MOST_PER_TOPIC, ENCODED_TEXTS // len(largest))
    typical = [rows[topic][np.argsort(-found.scores[rows[topic]], kind="stable")[:count]] for topic in largest]
    meanings = _mean_meanings([[messages[row] for row in each] for each in typical])
    likeness = np.where(languages[:, None] == languages, 0, meanings @ meanings.T)

    enough = (
        np.interp(count, list(SAME_MEANING), list(SAME_MEANING.values())) + ALREADY_COMPARED * features.has_meanings
    )
    joined = np.arange(members.shape[0])
    for place, best in enumerate(likeness.argmax(axis=1)):
        # Several languages may each have a topic for the same story, but one of each at most.
        is_mutual = np.where(languages == languages[place], likeness[best], 0).argmax() == place
        if is_mutual and likeness[place, best] > enough:
            first, second = largest[place], largest[best]
            gaps = features.times[rows[first][:100], None] - features.times[rows[second][:100]]
            if timing.odds(gaps).mean() > LEAST_TIME_ODDS:
                joined[joined == joined[first]] = joined[second]
    return renumber(np.append(joined, NO_TOPIC)[found.topics])


def _main_language(messages: Sequence[Message]) -> str:
    return Counter(message.text.language for message in messages).most_common(1)[0][0]


def _mean_meanings(groups: Sequence[Sequence[Message]]) -> Floats:
    """Less what all the groups share, which is the event itself."""
    vectors = meanings_of([message.text for group in groups for message in group])
    vectors -= vectors.sum(axis=0) / (len(vectors) + CENTRING_PRIOR)
    return unit(membership(np.repeat(np.arange(len(groups)), [len(group) for group in groups])) @ vectors)
