"""What a collector is asked, and what it answers."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Protocol

from monitoring.readers.records import AuthorRecord, PostRecord, Record, Skipped
from monitoring.sources.faults import SourceError

TICK_SECONDS = 0.5  # how often a stream hands over what it has, even if that is nothing

Cursor = dict[str, Any]  # JSON that only its own collector understands
Period = tuple[datetime, datetime]


@dataclass
class Batch:
    """Saved in one transaction, so that the cursor never runs ahead of the posts or behind them."""

    records: list[Record] = field(default_factory=list)
    cursor: Cursor | None = None  # None leaves it as it is
    gaps: list[Period] = field(default_factory=list)  # periods whose posts cannot be had
    likes: dict[str, str] = field(default_factory=dict)  # a like's own id -> the source id of its post
    unlikes: list[str] = field(default_factory=list)
    local_ids: dict[str, str] = field(default_factory=dict)  # address -> what this server calls the post
    vanished: list[str] = field(default_factory=list)  # local ids
    profiles: list[AuthorRecord] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)  # ids of accounts whose profiles are out of date
    withdrawn: list[str] = field(default_factory=list)  # ids of accounts that are gone, but may come back
    cost: int = 0  # thousandths of a dollar
    pause: float = 0  # seconds to wait before asking for the next batch

    @property
    def is_empty(self) -> bool:
        return replace(self, cursor=None, pause=0) == Batch()


def collected(parsed: Iterable[Record | Skipped], keyword: str) -> list[Record]:
    """What a parser could read, with each post marked by the keyword that brought it in."""
    records = (each for each in parsed if not isinstance(each, Skipped))
    return [replace(each, keyword=keyword) if isinstance(each, PostRecord) else each for each in records]


Batches = Generator[Batch]


class Collector(Protocol):
    """Never sleeps and never retries: it yields a pause or raises `SourceError`, and the caller does the waiting."""

    def check(self) -> None:
        """Try the address and the token, without collecting."""

    def collect(self, cursor: Cursor) -> Batches:
        """Go on from `cursor`, which is empty at first, until closed."""

    def backoff(self, error: SourceError, failures: int) -> float:
        """Seconds to wait after so many failures in a row."""
