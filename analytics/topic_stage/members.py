"""Read and write which topic each text is in."""

from collections.abc import Collection, Sequence

import numpy as np

from analytics.models import TopicMember
from analytics.topics.base import NO_TOPIC, Grouping
from monitoring.bulk import insert_rows
from monitoring.models import Change, Event, Stale, Text
from monitoring.storing.lookups import among


def stored_places(text_ids: Collection[int]) -> dict[int, tuple[int, float]]:
    """The topic that each text was found in, and its score."""
    members = TopicMember.objects.filter(text__in=among(text_ids))
    return {text: (topic, score) for text, topic, score in members.values_list("text", "found_in", "score")}


def stored_grouping(text_ids: Collection[int], topic_ids: Sequence[int]) -> Grouping:
    """The stored places in the method's own numbers."""
    numbers, places = {topic: number for number, topic in enumerate(topic_ids)}, stored_places(text_ids)
    topics, scores = zip(*(places.get(text, (0, 0.0)) for text in text_ids), strict=True)
    return Grouping(np.array([numbers.get(topic, NO_TOPIC) for topic in topics]), np.array(scores))


def save_members(event: Event, text_ids: Collection[int], grouping: Grouping, topic_ids: Sequence[int]) -> set[int]:
    """Store a grouping of texts, in a transaction that holds the event's lock. Returns the topics that changed.

    Texts stay in a topic that staff have edited.
    """
    shown = {pk: merged_into or pk for pk, merged_into in event.topics.values_list("pk", "merged_into")}
    wanted = {
        text: (shown[topic_ids[number]], topic_ids[number], score)
        for text, number, score in zip(text_ids, grouping.topics.tolist(), grouping.scores.tolist(), strict=True)
        if number != NO_TOPIC and topic_ids[number] in shown
    }
    edited = set(event.topics.filter(edited=True).values_list("pk", flat=True))
    before = dict(TopicMember.objects.filter(text__in=among(text_ids)).values_list("text", "topic"))
    existing = Text.objects.filter(pk__in=among(text_ids)).values_list("pk", flat=True)
    free = [text for text in existing if before.get(text) not in edited]
    TopicMember.objects.filter(text__in=among(free)).delete()
    rows = [(text, *wanted[text]) for text in free if text in wanted]
    insert_rows(TopicMember, ["text", "topic", "found_in", "score"], rows)

    after = {text: topic for text, topic, _, _ in rows}
    moved = [text for text in free if before.get(text) != after.get(text)]
    Change.note(event, Change.Subject.TEXTS, moved)
    return {places[text] for places in (before, after) for text in moved if text in places}


def mark_fresh(text_ids: Collection[int]) -> None:
    Text.objects.filter(pk__in=among(text_ids), stale__gt=0).mark_fresh(Stale.TOPIC)
