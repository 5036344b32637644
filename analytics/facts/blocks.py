"""Pack runs of posts, and of texts' results, into numeric tables. A change rebuilds only the blocks it touches."""

from io import BytesIO
from itertools import batched
from typing import Any

import numpy as np
from django.db import transaction
from django.utils import timezone

from analytics.models import Analysis, FactBlock
from analytics.readings import read_texts
from analytics.sentiment.base import LABELS
from monitoring.models import Change, Event, Post
from monitoring.text.cleaning import digest, fold, hashtags

BLOCK_IDS = 8192
UNJUDGED = len(LABELS)  # sentiment codes are positions in LABELS, or this

# Ids are 0 for none. Addresses, hashtags and networks are stored as their `code`.
TABLES = {
    "posts": np.dtype(
        [
            *((name, "i8") for name in ("id", "time", "text", "author", "original_author", "network")),
            *(("is_repost", "?"), ("reposts", "i4")),
        ]
    ),
    "links": np.dtype([("post", "i8"), ("code", "i8")]),
    "pictures": np.dtype([("post", "i8"), ("code", "i8")]),
    "texts": np.dtype([("id", "i8"), ("language", "S3"), ("sentiment", "i1"), ("topic", "i8"), ("checked", "?")]),
    "mentions": np.dtype([("text", "i8"), ("entity", "i8"), ("sentiment", "i1")]),
    "hashtags": np.dtype([("text", "i8"), ("code", "i8")]),
}

Rows = dict[str, list[tuple[Any, ...]]]


def code(value: str) -> int:
    """Stands for a string in a column. To get the string back, look in any post that has the code."""
    return digest(value)


def hashtag_code(hashtag: str) -> int:
    return code(fold(hashtag.removeprefix("#")))


def sentiment_code(label: str | None) -> int:
    return LABELS.index(label) if label else UNJUDGED


def update_facts(event: Event) -> None:
    changes = event.changes.filter(subject__in=[Change.Subject.POSTS, Change.Subject.TEXTS])
    ranges = list(changes.values_list("pk", "subject", "first", "last"))
    blocks = {
        (subject, number)
        for _, subject, first, last in ranges
        for number in range(first // BLOCK_IDS, last // BLOCK_IDS + 1)
    }
    for subject, number in sorted(blocks):
        ids = range(number * BLOCK_IDS, (number + 1) * BLOCK_IDS)
        _save(event, subject, number, (_post_rows if subject == Change.Subject.POSTS else _text_rows)(event, ids))
    if blocks:
        Analysis.objects.filter(event=event).update(updated=timezone.now())
    for dealt_with in batched((pk for pk, *_ in ranges), 5000):
        Change.objects.filter(pk__in=dealt_with).delete()


def unpack(data: bytes) -> dict[str, np.ndarray]:
    return dict(np.load(BytesIO(data)))


def _post_rows(event: Event, ids: range) -> Rows:
    rows: Rows = {"posts": [], "links": [], "pictures": []}
    networks: dict[str, int] = {}
    posts = Post.objects.filter(pk__gte=ids.start, pk__lt=ids.stop).order_by("pk")
    for event_id, pk, time, text, author, original, network, is_repost, reposts, links, media in posts.values_list(
        "event", "pk", "time", "text", "author", "original_author", "network", "is_repost", "reposts", "links", "media"
    ):
        if event_id == event.pk:
            network_code = networks.get(network) or networks.setdefault(network, code(network))
            # A repost reports its original's count, which must not be counted again.
            shares = 0 if is_repost else min(reposts, 2**31 - 1)
            rows["posts"].append(
                (pk, int(time.timestamp()), text, author or 0, original or 0, network_code, is_repost, shares)
            )
            rows["links"] += [(pk, code(url)) for url in dict.fromkeys(links or ())]
            rows["pictures"] += [(pk, code(url)) for url in dict.fromkeys(media or ())]
    return rows


def _text_rows(event: Event, ids: range) -> Rows:
    rows: Rows = {"texts": [], "mentions": [], "hashtags": []}
    for pk, text in sorted(read_texts(event, ids).items()):
        rows["texts"].append((pk, text.language, sentiment_code(text.sentiment), text.topic or 0, text.checked))
        rows["mentions"] += [(pk, entity.id, sentiment_code(entity.sentiment)) for entity in text.entities]
        rows["hashtags"] += [(pk, tag) for tag in sorted(set(map(hashtag_code, hashtags(text.content))))]
    return rows


@transaction.atomic
def _save(event: Event, subject: str, number: int, rows: Rows) -> None:
    event.lock()
    event.fact_blocks.filter(subject=subject, number=number).delete()
    if rows[subject]:
        tables = {name: np.array(table, TABLES[name]) for name, table in rows.items()}
        packed = BytesIO()
        np.savez(packed, allow_pickle=False, **tables)
        FactBlock.objects.create(
            event=event,
            subject=subject,
            number=number,
            rows=len(rows[subject]),
            data=packed.getvalue(),
        )
