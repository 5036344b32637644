"""Tell a story from posts that merely share a word, such as everyone who wrote "gorgeous"."""

import re
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix

from analytics.topics.base import Floats, Integers, Message
from analytics.topics.features import Features
from analytics.topics.terms import key_of
from analytics.topics.timing import Timing
from analytics.topics.vectors import columns_of, membership, renumber, with_values
from monitoring.text.cleaning import fold

ENOUGH_EVIDENCE = 0.3
SUPPORTING_TERMS = 5
BURST_WEIGHT = 0.3
SAMPLE = 60  # of a group's messages

_CAPITALISED = re.compile(r"(?<=[\w,] )[A-ZÀ-ÞΆ-ΫЀ-Я]\w*[a-zß-ÿά-ώа-я]\w*")


def without_chatter(messages: Sequence[Message], features: Features, groups: Integers, timing: Timing) -> Integers:
    """Keep the groups that have a vocabulary of their own, gather round a name, or came in a burst."""
    members = membership(groups)
    present = with_values(features.words, np.ones(features.words.nnz))
    counts, overall = members @ present, np.bincount(present.indices)
    everyone = features.times[: SAMPLE * 5]
    stories = []
    for group in range(members.shape[0]):
        rows = np.sort(members[group].indices)
        columns, ownership = _own_terms(counts[group], overall, len(rows))
        evidence = ownership[1 : SUPPORTING_TERMS + 1].sum()
        evidence += BURST_WEIGHT * max(0, timing.burst(features.times[rows[:SAMPLE]], everyone) - 1)
        if evidence < ENOUGH_EVIDENCE and _is_name(columns[0], [messages[row] for row in rows[:SAMPLE]]):
            evidence += ownership[0]
        if evidence >= ENOUGH_EVIDENCE:
            stories.append(group)
    return renumber(groups, np.array(stories, int))


def _own_terms(counts: csr_matrix, overall: Integers, size: int) -> tuple[Integers, Floats]:
    """A group's terms, by the share of its messages that use each times the share of its uses that are the group's."""
    ownership = (counts.data - 1) / size * counts.data / overall[counts.indices]
    order = np.lexsort((counts.indices, -ownership))
    return counts.indices[order], ownership[order]


def _is_name(column: int, messages: Sequence[Message]) -> bool:
    capitalised = [key_of(fold(word)) for message in messages for word in _CAPITALISED.findall(message.text.text)]
    return bool((columns_of(capitalised) == column).sum() * 3 > len(messages))
