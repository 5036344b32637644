"""Posts with their results, as the plain rows that every export is made of."""

from collections.abc import Iterator, Sequence
from typing import Any

from analytics.facts.selection import Selection
from analytics.readings import read_texts
from monitoring.models import Event, Post

_FIELDS = {
    "id": "source_id",
    "network": "network",
    "time": "time",
    "author": "author__handle",
    "is_repost": "is_repost",
    "original_author": "original_author__handle",
    **{name: name for name in ("repost_of", "quote_of", "reply_to", "url", "links", "media", "likes", "reposts")},
}


def selected_rows(event: Event, selection: Selection) -> Iterator[dict[str, Any]]:
    """Oldest first, in flat memory."""
    for ids in selection.batches_of_ids():
        yield from post_rows(event, ids)


def post_rows(event: Event, ids: Sequence[int]) -> list[dict[str, Any]]:
    """In the order of `ids`, leaving out posts that have been deleted meanwhile."""
    posts = {pk: rest for pk, *rest in Post.objects.filter(pk__in=ids).values_list("pk", "text", *_FIELDS.values())}
    readings = read_texts(event, {text_id for text_id, *_ in posts.values()})
    rows = []
    for text_id, *values in filter(None, map(posts.get, ids)):
        if reading := readings.get(text_id):
            row = dict(zip(_FIELDS, values, strict=True))
            row.update(
                links=row["links"] or [],
                media=row["media"] or [],
                text=reading.content,
                language=reading.language or None,
                sentiment=reading.sentiment,
                confidence=reading.confidence and round(reading.confidence, 3),
                checked=reading.checked,
                entities=[
                    {"id": entity.key, "sentiment": entity.sentiment, "spans": entity.spans, "reason": entity.reason}
                    for entity in reading.entities
                ],
                topic=reading.topic,
            )
            rows.append(row)
    return rows
