"""Post rows flattened for a spreadsheet."""

from collections.abc import Iterable, Iterator
from typing import Any

from monitoring.models import Event
from monitoring.spreadsheets import Cell

EXCEL_ROWS = 2**20 - 1

# The text comes last: Excel cuts a very long cell, and the rest of its row with it.
HEADER = (
    *("id", "time", "network", "author", "is_repost", "original_author", "language", "sentiment", "checked"),
    *("entities", "sentiment_toward_each", "topic", "likes", "reposts", "url", "links", "media", "text"),
)


def table_rows(event: Event, rows: Iterable[dict[str, Any]], topics: dict[int, str]) -> Iterator[list[Cell]]:
    """`topics` has the titles. Times are in the event's zone. Lists are joined by semicolons."""
    zone = event.zone
    for row in rows:
        cells = row | {
            "time": row["time"].astimezone(zone).isoformat(),
            "entities": "; ".join(entity["id"] for entity in row["entities"]),
            "sentiment_toward_each": "; ".join(entity["sentiment"] or "" for entity in row["entities"]),
            "topic": topics.get(row["topic"]),
            **{name: "; ".join(row[name]) for name in ("links", "media")},
            **{name: "yes" if row[name] else "no" for name in ("is_repost", "checked")},
        }
        yield [cells[name] for name in HEADER]
