"""Keep topics' ids, addresses and edits over a refit, by following their texts."""

from collections import Counter
from collections.abc import Collection

from analytics.models import Topic
from analytics.models.topics import UNTITLED
from analytics.topic_stage.members import stored_places
from analytics.topics.base import NO_TOPIC, Integers
from monitoring.models import Event


def start_topics(event: Event, count: int) -> list[int]:
    return [topic.pk for topic in Topic.objects.bulk_create(Topic(event=event) for _ in range(count))]


def carry_over(event: Event, text_ids: Collection[int], groups: Integers) -> list[int]:
    """A topic id for each of a refit's groups: that of the topic it continues, or a new one."""
    places = stored_places(text_ids)
    moves = Counter(
        (places[text][0], group) for text, group in zip(text_ids, groups.tolist(), strict=True) if text in places
    )
    topics = {topic.pk: topic for topic in event.topics.all()}
    continued = _continued(moves, {pk for pk, topic in topics.items() if topic.edited})
    count = int(groups.max(initial=NO_TOPIC)) + 1
    fresh = iter(start_topics(event, count - len(continued)))
    topic_ids = [continued.get(group) or next(fresh) for group in range(count)]

    Topic.objects.filter(pk__in=continued.values(), edited=False).update(merged_into=None)
    settled = set(continued.values())
    for (old, group), _ in moves.most_common():
        if group != NO_TOPIC and old not in settled and not topics[old].edited:
            settled.add(old)
            heir = topics.get(topic_ids[group])
            _forward(old, heir.shown_id if heir and heir.edited else topic_ids[group])
    return topic_ids


def _continued(moves: Counter[tuple[int, int]], edited: Collection[int]) -> dict[int, int]:
    """The old topic that each group continues, given how many texts moved from each topic to each group."""
    left: Counter[int] = Counter()
    arrived: Counter[int] = Counter()
    for (old, group), count in moves.items():
        left[old] += count
        arrived[group] += count
    continued: dict[int, int] = {}
    for (old, group), count in moves.most_common():
        # A stray text must not hand its topic's address, or its being hidden, to a new story.
        is_a_fair_part = count * 4 > left[old] and count >= min(2, left[old])
        if group != NO_TOPIC and group not in continued and is_a_fair_part:
            # An edit covers each piece of a topic that has split, but not a larger story that has swallowed it.
            fits = count * 2 > arrived[group] if old in edited else old not in continued.values()
            if fits:
                continued[group] = old
    return continued


def _forward(old: int, heir: int) -> None:
    """Leave only an address, which leads to the topic that took most of the old one's texts."""
    Topic.objects.filter(merged_into=old).update(merged_into=heir)
    Topic.objects.filter(pk=old).update(merged_into=heir, title=UNTITLED, keywords=[], quoted=None)


def drop_abandoned(event: Event, topic_ids: Collection[int]) -> None:
    """After a refit, delete the topics whose texts all turned out to be chatter."""
    abandoned = set(event.topics.current().filter(edited=False).values_list("pk", flat=True)).difference(topic_ids)
    Topic.objects.filter(merged_into__in=abandoned).delete()
    Topic.objects.filter(pk__in=abandoned).delete()
