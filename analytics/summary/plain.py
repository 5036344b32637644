"""Any of this package's results as dicts and lists that JSON can hold."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from datetime import datetime
from functools import cache
from typing import Any

from analytics.facts.measures import Counts, Reception

_MEASURES = {
    Counts: ("posts", "positive", "neutral", "negative", "unjudged", "mean", "polarity", "subjectivity"),
    Reception: ("people", "polarity", "interval"),
}


@cache
def plain_names(kind: type) -> list[str]:
    """Measures that are worked out on demand become keys. Addresses of pages are left out."""
    names = _MEASURES.get(kind) or [field.name for field in fields(kind) if field.repr]
    return [name for name in names if name == "source_url" or not name.endswith("url")]


def plain(value: Any) -> Any:
    if is_dataclass(value) and not isinstance(value, type):
        return {name: plain(getattr(value, name)) for name in plain_names(type(value))}
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, datetime):
        return value.isoformat()
    return round(value, 4) if isinstance(value, float) else value
