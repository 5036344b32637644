"""Keep topics' ids, addresses and edits over a refit, by following their texts."""

from collections import Counter, defaultdict
from collections.abc import Collection

from analytics.models import Topic
from analytics.models.topics import UNTITLED
from analytics.topic_stage.members import stored_places
from analytics.topics.base import NO_TOPIC, Integers
from monitoring.models import Event


def start_topics(event: Event, count: int) -> list[int]:
    return [topic.pk for topic in Topic.objects.bulk_create(Topic(event=event) for _ in range(count))]


def carry_over(event: Event, text_ids: Collection[int], groups: Integers) -> list[int]:
    """A topic id for each of a refit's groups: that of the topic it continues, or a new one.

    An old topic that no group continues leads to the one that took most of its texts.
    """
    places = stored_places(text_ids)
    shared = Counter(
        (places[text][0], group)
        for text, group in zip(text_ids, groups.tolist(), strict=True)
        if text in places and group != NO_TOPIC
    )
    known: Counter[int] = Counter()
    for (_, group), count in shared.items():
        known[group] += count
    topics = {topic.pk: topic for topic in event.topics.all()}

    continued: dict[int, int] = {}
    heirs: dict[int, int] = {}
    taken: set[int] = set()
    for (old, group), count in shared.most_common():
        heirs.setdefault(old, group)
        # An edit covers each piece of a topic that has split, but not a larger story that has swallowed it.
        fits = count * 2 > known[group] if topics[old].edited else old not in taken
        if fits and group not in continued:
            continued[group] = old
            taken.add(old)

    count = int(groups.max(initial=NO_TOPIC)) + 1
    fresh = iter(start_topics(event, count - len(continued)))
    topic_ids = [continued.get(group) or next(fresh) for group in range(count)]

    Topic.objects.filter(pk__in=taken, edited=False).update(merged_into=None)
    successors = defaultdict(list)
    for old, group in heirs.items():
        if old not in taken and not topics[old].edited:
            heir = topics.get(topic_ids[group])
            successors[heir.shown_id if heir and heir.edited else topic_ids[group]].append(old)
    for successor, old_ids in successors.items():
        Topic.objects.filter(merged_into__in=old_ids).update(merged_into=successor)
        Topic.objects.filter(pk__in=old_ids).update(merged_into=successor, title=UNTITLED, keywords=[], quoted=None)
    return topic_ids


def drop_abandoned(event: Event, topic_ids: Collection[int]) -> None:
    """After a refit, delete the topics whose texts all turned out to be chatter."""
    abandoned = set(event.topics.current().filter(edited=False).values_list("pk", flat=True)).difference(topic_ids)
    Topic.objects.filter(merged_into__in=abandoned).delete()
    Topic.objects.filter(pk__in=abandoned).delete()
