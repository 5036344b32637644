"""What is known about each text: the machine's findings, with people's verdicts laid over them."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from analytics.models import Sentiment, TopicMember, Verdict
from entities.models import Mention
from monitoring.models import Event, Text

LINKED_BY_A_PERSON = "Linked by a person"


@dataclass(slots=True)
class EntityReading:
    id: int
    key: str
    spans: list[list[int]]
    score: float
    reason: str
    sentiment: str | None = None


@dataclass(slots=True)
class Reading:
    """`language` is empty until the text is analysed. `checked` says that a person has given a verdict."""

    content: str
    language: str
    sentiment: str | None = None
    confidence: float | None = None
    entities: list[EntityReading] = field(default_factory=list)
    topic: int | None = None
    checked: bool = False


def read_texts(event: Event, ids: Collection[int], *, corrected: bool = True) -> dict[int, Reading]:
    """Readings by text id, in a fixed number of queries. Give a `range`, or at most some thousands of ids."""

    def among(name: str) -> dict[str, Any]:
        return {f"{name}__gte": ids.start, f"{name}__lt": ids.stop} if isinstance(ids, range) else {f"{name}__in": ids}

    # The event is checked here and not in SQL, where it would tempt the planner to walk all the event's texts.
    rows = Text.objects.filter(**among("pk")).values_list("pk", "event", "digest", "content", "language")
    texts = [row for row in rows if row[1] == event.pk]
    readings = {pk: Reading(content, language) for pk, _, _, content, language in texts}

    toward = {}
    sentiments = Sentiment.objects.filter(**among("text")).values_list("text", "entity", "label", "confidence")
    for text_id, entity_id, label, confidence in sentiments:
        if entity_id:
            toward[text_id, entity_id] = label
        elif reading := readings.get(text_id):
            reading.sentiment, reading.confidence = label, confidence
    mentions = Mention.objects.filter(**among("text")).order_by("text", "entity__key")
    found = mentions.values_list("text", "entity", "entity__key", "spans", "score", "reason")
    for text_id, entity_id, key, spans, score, reason in found:
        if reading := readings.get(text_id):
            reading.entities.append(
                EntityReading(entity_id, key, spans, score, reason, toward.get((text_id, entity_id)))
            )
    for text_id, topic_id in TopicMember.objects.filter(**among("text")).values_list("text", "topic"):
        if reading := readings.get(text_id):
            reading.topic = topic_id

    if corrected and event.verdicts.exists():
        by_digest = {digest: readings[pk] for pk, _, digest, _, _ in texts}
        verdicts = list(event.verdicts.filter(digest__in=by_digest))
        keys = {key for verdict in verdicts for key in (*(verdict.entities or ()), *verdict.toward)}
        entity_ids = dict(event.entities.filter(key__in=keys).values_list("key", "pk"))
        for verdict in verdicts:
            _overrule(by_digest[verdict.digest], verdict, entity_ids)
    return readings


def _overrule(reading: Reading, verdict: Verdict, entity_ids: dict[str, int]) -> None:
    reading.checked = True
    if verdict.sentiment:
        reading.sentiment, reading.confidence = verdict.sentiment, 1.0
    found = {entity.key: entity for entity in reading.entities}
    # An opinion of an entity implies a link, unless the links themselves were decided.
    keys = {*found, *verdict.toward} if verdict.entities is None else set(verdict.entities)
    reading.entities = [
        found.get(key) or EntityReading(entity_ids[key], key, [], 1.0, LINKED_BY_A_PERSON, reading.sentiment)
        for key in sorted(keys)
        if key in found or key in entity_ids
    ]
    # In a post about one entity, a label for the post is a label for the entity.
    implied = verdict.sentiment if len(reading.entities) == 1 else ""
    for entity in reading.entities:
        entity.sentiment = verdict.toward.get(entity.key) or implied or entity.sentiment
