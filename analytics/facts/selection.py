"""Each filter is defined here, once, for pages, the API and exports alike."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, reduce, wraps
from threading import Lock
from typing import Any, Concatenate, cast

import numpy as np

from analytics.facts.blocks import code, hashtag_code, sentiment_code
from analytics.facts.columns import Pairs, Rows, narrow, pick, run_starts
from analytics.facts.snapshot import Snapshot, snapshot_of
from monitoring.models import Event
from monitoring.search import search

SELECTIONS_KEPT = 32
RESULTS_KEPT = 64  # for each selection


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
    author: int | tuple[int, ...] | None = None
    original_author: int | None = None
    reposts: bool | None = None  # only reposts, or none of them
    about_catalogue: bool | None = None  # mentions some entity that is not a keyword, or none
    voices: str | None = None  # "audience" leaves out reposts and marked accounts; "mood" also topics taken out of it
    text: int | None = None
    hashtag: str | None = None  # several, between spaces, must all occur
    link: str | None = None
    picture: str | None = None
    search: str | None = None


@dataclass(frozen=True, eq=False)
class Selection:
    """The posts that pass a filter. `rows` indexes any column of the snapshot; it is a slice where it can be."""

    snapshot: Snapshot
    rows: Rows
    sentiment: np.ndarray  # of the selected posts
    memo: dict[Any, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.sentiment)

    @property
    def is_whole(self) -> bool:
        return len(self) == len(self.snapshot)

    def pair_rows(self, pairs: Pairs) -> Rows:
        """The rows of `pairs` that belong to selected posts."""
        if isinstance(self.rows, slice):
            return slice(*np.searchsorted(pairs.post, [self.rows.start, self.rows.stop]))
        if not len(self):
            return self.rows
        nearby = slice(*np.searchsorted(pairs.post, [self.rows[0], self.rows[-1] + 1]))
        return narrow(nearby, self.mask.take(pairs.post[nearby]))

    @cached_property
    def mask(self) -> np.ndarray:
        """For every post of the event, whether it is selected."""
        is_selected = np.zeros(len(self.snapshot), bool)
        is_selected[self.rows] = True
        return is_selected

    def positions(self, seconds: Any) -> np.ndarray:
        """How many of the selected posts come before each of `seconds`."""
        rows = np.searchsorted(self.snapshot.time, seconds)
        if isinstance(self.rows, slice):
            return np.asarray(np.clip(rows - self.rows.start, 0, len(self)))
        return np.asarray(np.searchsorted(self.rows, rows))

    def between(self, start: int, end: int) -> Selection:
        """Those from the second `start` up to `end`."""
        return _between(self, start, end)

    @property
    def post_ids(self) -> np.ndarray:
        """Oldest first."""
        return self.snapshot.id[self.rows]

    def ids_at(self, positions: Any) -> list[int]:
        """`post_ids[positions]`, without gathering the others."""
        return list(self.snapshot.id[pick(self.rows, np.asarray(positions, np.intp))].tolist())

    def batches_of_ids(self, size: int = 5000) -> Iterator[list[int]]:
        ids = self.post_ids
        return (ids[first : first + size].tolist() for first in range(0, len(ids), size))


def remembered[**P, T](total: Callable[Concatenate[Selection, P], T]) -> Callable[Concatenate[Selection, P], T]:
    """Work a total out once per selection. Arguments must be hashable, and callers must not change the result."""

    @wraps(total)
    def recall(selection: Selection, /, *arguments: P.args, **named: P.kwargs) -> T:
        key = (total, arguments, *named.items())
        if (result := selection.memo.get(key)) is None:
            if len(selection.memo) >= RESULTS_KEPT:
                selection.memo.clear()
            result = selection.memo[key] = total(selection, *arguments, **named)
        return cast(T, result)

    return recall


@remembered
def _between(whole: Selection, start: int, end: int) -> Selection:
    first, last = whole.positions([start, end]).tolist()
    rows = whole.rows
    rows = slice(rows.start + first, rows.start + last) if isinstance(rows, slice) else rows[first:last]
    return Selection(whole.snapshot, rows, whole.sentiment[first:last])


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
    period = facts.rows_between(wanted.start, wanted.end)
    selection = Selection(facts, period, facts.sentiment[period])
    if wanted.entities is not None:
        selection = _mentioning(selection, wanted.entities)
    if masks := list(_masks(event, selection, wanted)):
        kept = np.flatnonzero(reduce(np.logical_and, masks))
        selection = Selection(facts, pick(selection.rows, kept), selection.sentiment[kept])
    return selection


def _mentioning(among: Selection, entities: tuple[int, ...]) -> Selection:
    facts = among.snapshot
    nearby = among.pair_rows(facts.mentions)
    mentions = narrow(nearby, facts.mentions.item.matches(entities, nearby))
    rows = facts.mentions.post[mentions]
    if len(entities) == 1:
        return Selection(facts, rows, facts.mention_sentiment[mentions])
    rows = rows[run_starts(rows)]
    return Selection(facts, rows, facts.sentiment[rows])


def _masks(event: Event, among: Selection, wanted: Filter) -> Iterator[np.ndarray]:
    """For each condition, which posts of `among` meet it."""
    facts, rows = among.snapshot, among.rows

    def having(pairs: Pairs, item: int) -> np.ndarray:
        mask = np.zeros(len(facts), bool)
        mask[pairs.post[pairs.item.matches(item)]] = True
        return mask[rows]

    if wanted.about_catalogue is not None:
        yield facts.about_programme[rows] == wanted.about_catalogue
    if wanted.voices is not None:
        yield (facts.in_mood if wanted.voices == "mood" else facts.votes)[rows]
    if wanted.topic is not None:
        yield facts.topic.matches(wanted.topic, rows)
    if wanted.sentiment is not None:
        yield among.sentiment == sentiment_code(wanted.sentiment)
    if wanted.language is not None:
        yield facts.language.matches(wanted.language.encode(), rows)
    if wanted.network is not None:
        yield facts.network.matches(code(wanted.network), rows)
    if wanted.author is not None:
        yield facts.author.matches(wanted.author, rows)
    if wanted.original_author is not None:
        yield facts.original_author.matches(wanted.original_author, rows)
    if wanted.reposts is not None:
        yield facts.is_repost[rows] == wanted.reposts
    if wanted.text is not None:
        yield facts.text.matches(wanted.text, rows)
    for hashtag in (wanted.hashtag or "").split():
        yield having(facts.hashtags, hashtag_code(hashtag))
    if wanted.link is not None:
        yield having(facts.links, code(wanted.link))
    if wanted.picture is not None:
        yield having(facts.pictures, code(wanted.picture))
    if wanted.search and wanted == Filter(search=wanted.search):
        yield facts.text.matches(np.sort(search(event, wanted.search)), rows)
    elif wanted.search:  # a page makes several selections, which share one search
        yield select(event, Filter(search=wanted.search), snapshot=facts).mask[rows]
