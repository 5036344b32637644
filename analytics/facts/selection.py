"""Each filter is defined here, once, for pages, the API and exports alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from math import ceil
from threading import Lock

import numpy as np

from analytics.facts.blocks import code, hashtag_code, sentiment_code
from analytics.facts.snapshot import Pairs, Snapshot, snapshot_of
from monitoring.models import Event
from monitoring.search import search

SELECTIONS_KEPT = 8

_remembering = Lock()


@dataclass(frozen=True)
class Filter:
    """Conditions combine with AND; None means any. With one entity, `sentiment` is the sentiment toward it."""

    start: datetime | None = None
    end: datetime | None = None  # exclusive
    entities: tuple[int, ...] | None = None  # mentions any of them
    topic: int | None = None
    sentiment: str | None = None
    language: str | None = None
    network: str | None = None
    author: int | None = None
    original_author: int | None = None
    reposts: bool | None = None  # only reposts, or none of them
    about_catalogue: bool | None = None  # mentions some entity, or none
    text: int | None = None
    hashtag: str | None = None
    link: str | None = None
    picture: str | None = None
    search: str | None = None


@dataclass(frozen=True, eq=False)
class Selection:
    """The posts that pass a filter. `rows` indexes any column of the snapshot; it is a slice where it can be."""

    snapshot: Snapshot
    filter: Filter
    rows: slice | np.ndarray
    sentiment: np.ndarray  # of the selected posts

    def __len__(self) -> int:
        return len(self.sentiment)

    @cached_property
    def _mask(self) -> np.ndarray:
        mask = np.zeros(len(self.snapshot), bool)
        mask[self.rows] = True
        return mask

    def pair_rows(self, pairs: Pairs) -> slice | np.ndarray:
        """The rows of `pairs` that belong to selected posts."""
        if isinstance(self.rows, slice):
            return slice(*np.searchsorted(pairs.post, [self.rows.start, self.rows.stop]))
        return np.flatnonzero(self._mask[pairs.post])

    @property
    def post_ids(self) -> np.ndarray:
        """Oldest first."""
        return self.snapshot.id[self.rows]

    def batches_of_ids(self, size: int = 5000) -> Iterator[list[int]]:
        ids = self.post_ids
        return (ids[first : first + size].tolist() for first in range(0, len(ids), size))


def select(event: Event, wanted: Filter | None = None, *, snapshot: Snapshot | None = None) -> Selection:
    """Pass the `snapshot` of an earlier selection to save its queries."""
    snapshot, wanted = snapshot if snapshot is not None else snapshot_of(event), wanted or Filter()
    with _remembering:
        selection: Selection | None = snapshot.memo.get(wanted)
    if selection is None:
        selection = _apply(event, snapshot, wanted)
    with _remembering:
        snapshot.memo[wanted] = selection
        snapshot.memo.move_to_end(wanted)
        if len(snapshot.memo) > SELECTIONS_KEPT:
            snapshot.memo.popitem(last=False)
    return selection


def _apply(event: Event, facts: Snapshot, wanted: Filter) -> Selection:
    first = int(np.searchsorted(facts.time, ceil(wanted.start.timestamp()))) if wanted.start else 0
    last = int(np.searchsorted(facts.time, ceil(wanted.end.timestamp()))) if wanted.end else len(facts)
    period = slice(first, max(first, last))
    sentiment = facts.sentiment
    if wanted.entities and len(wanted.entities) == 1:
        toward = np.flatnonzero(facts.mentions.item.matches(wanted.entities))
        sentiment = sentiment.copy()
        sentiment[facts.mentions.post[toward]] = facts.mention_sentiment[toward]
    masks = [mask[period] for mask in _masks(event, facts, wanted, sentiment)]
    rows = np.flatnonzero(np.logical_and.reduce(masks)) + first if masks else period
    return Selection(facts, wanted, rows, sentiment[rows])


def _masks(event: Event, facts: Snapshot, wanted: Filter, sentiment: np.ndarray) -> Iterator[np.ndarray]:
    def posts_in(rows: np.ndarray) -> np.ndarray:
        mask = np.zeros(len(facts), bool)
        mask[rows] = True
        return mask

    def having(pairs: Pairs, items: object) -> np.ndarray:
        return posts_in(pairs.post[pairs.item.matches(items)])

    if wanted.entities is not None:
        yield having(facts.mentions, wanted.entities)
    if wanted.about_catalogue is not None:
        yield posts_in(facts.mentions.post) == wanted.about_catalogue
    if wanted.topic is not None:
        yield facts.topic.matches(wanted.topic)
    if wanted.sentiment is not None:
        yield sentiment == sentiment_code(wanted.sentiment)
    if wanted.language is not None:
        yield facts.language.matches(wanted.language.encode())
    if wanted.network is not None:
        yield facts.network.matches(code(wanted.network))
    if wanted.author is not None:
        yield facts.author.matches(wanted.author)
    if wanted.original_author is not None:
        yield facts.original_author.matches(wanted.original_author)
    if wanted.reposts is not None:
        yield facts.is_repost == wanted.reposts
    if wanted.text is not None:
        yield facts.text.matches(wanted.text)
    if wanted.hashtag is not None:
        yield having(facts.hashtags, hashtag_code(wanted.hashtag))
    if wanted.link is not None:
        yield having(facts.links, code(wanted.link))
    if wanted.picture is not None:
        yield having(facts.pictures, code(wanted.picture))
    if wanted.search:
        yield facts.text.matches(np.array(search(event, wanted.search), np.int64))
