"""An event's blocks joined into columns with one row per post, oldest first, and kept in memory between requests."""

from collections import OrderedDict
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from math import ceil
from threading import Lock
from typing import Any

import numpy as np

from analytics.facts.blocks import UNJUDGED
from analytics.facts.columns import Coded, Pairs, Rows, narrow, places
from analytics.facts.shelf import Shelf
from entities.linking.base import KEYWORD
from monitoring.models import Event

EVENTS_KEPT = 4


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Columns are built on first use. Ids are 0 for none."""

    tables: dict[str, np.ndarray]
    marked_authors: tuple[int, ...]  # our own accounts, films' teams and spam
    topics_out_of_mood: tuple[int, ...]
    keywords: tuple[int, ...]  # entities such as "tickets", which are not part of the programme
    memo: OrderedDict[Any, Any] = field(default_factory=OrderedDict)  # recent selections

    def __len__(self) -> int:
        return len(self.tables["posts"])

    @property
    def settings(self) -> tuple[tuple[int, ...], ...]:
        return self.marked_authors, self.topics_out_of_mood, self.keywords

    def rows_between(self, start: datetime | None, end: datetime | None) -> slice:
        first = int(np.searchsorted(self.time, ceil(start.timestamp()))) if start else 0
        last = int(np.searchsorted(self.time, ceil(end.timestamp()))) if end else len(self)
        return slice(first, max(first, last))

    @cached_property
    def _order(self) -> np.ndarray:
        return np.argsort(self.tables["posts"]["time"], kind="stable")

    def _of_posts(self, name: str) -> np.ndarray:
        return np.asarray(self.tables["posts"][name][self._order])

    @cached_property
    def _text_places(self) -> np.ndarray:
        return places(self.text.values, self.tables["texts"]["id"])

    def _of_texts(self, name: str, missing: Any = 0) -> np.ndarray:
        """A column with one row per `text.values`. Texts that are not analysed yet get `missing`."""
        texts = self.tables["texts"]
        column = np.full(len(self.text.values), missing, texts.dtype[name])
        found = self._text_places >= 0
        column[self._text_places[found]] = texts[name][found]
        return column

    def _spread(self, column: np.ndarray) -> Coded:
        return Coded.of(column).at(self.text.index)

    @cached_property
    def id(self) -> np.ndarray:
        return self._of_posts("id")

    @cached_property
    def time(self) -> np.ndarray:
        """Seconds since 1970."""
        return self._of_posts("time")

    @cached_property
    def is_repost(self) -> np.ndarray:
        return self._of_posts("is_repost")

    @cached_property
    def reported_reposts(self) -> np.ndarray:
        """What the network said of an original post; its reposts need not be among ours."""
        return self._of_posts("reposts")

    @cached_property
    def reports_reposts(self) -> np.ndarray:
        return self.reported_reposts > 0

    def reposts_by(self, of_repost: Coded, of_original: Coded, rows: Rows) -> np.ndarray:
        """The reposts for each value of two columns that share their values.

        Those are the reposts among `rows` or, where it is higher, the count that the networks reported.
        """
        seen = np.bincount(of_repost.index[narrow(rows, self.is_repost[rows])], minlength=len(of_repost.values))
        reporting = narrow(rows, self.reports_reposts[rows])
        reported = of_original.index[reporting].astype(np.intp)
        seen[reported] = np.maximum(seen[reported], np.bincount(reported, self.reported_reposts[reporting])[reported])
        return seen

    @cached_property
    def network(self) -> Coded:
        return Coded.of(self._of_posts("network"))

    @cached_property
    def text(self) -> Coded:
        return Coded.of(self._of_posts("text"))

    @cached_property
    def _accounts(self) -> Coded:
        return Coded.of(np.concatenate([[0], self._of_posts("author"), self._of_posts("original_author")]))

    @cached_property
    def author(self) -> Coded:
        """Index 0 is no author. `original_author` has the same values."""
        return Coded(self._accounts.values, self._accounts.index[1 : len(self) + 1])

    @cached_property
    def original_author(self) -> Coded:
        return Coded(self._accounts.values, self._accounts.index[len(self) + 1 :])

    @cached_property
    def sentiment(self) -> np.ndarray:
        return np.asarray(self._of_texts("sentiment", UNJUDGED)[self.text.index])

    @cached_property
    def checked(self) -> np.ndarray:
        return np.asarray(self._of_texts("checked")[self.text.index])

    @cached_property
    def language(self) -> Coded:
        """Values are bytes."""
        return self._spread(self._of_texts("language", b""))

    @cached_property
    def topic(self) -> Coded:
        return self._spread(self._of_texts("topic"))

    @cached_property
    def votes(self) -> np.ndarray:
        """Whether a post is the audience's own opinion: not a repost, and not from a marked account."""
        return np.asarray(~self.is_repost & ~self.author.matches(self.marked_authors))

    @cached_property
    def in_mood(self) -> np.ndarray:
        return np.asarray(self.votes & ~self.topic.matches(self.topics_out_of_mood))

    @cached_property
    def person(self) -> np.ndarray:
        """A small number per author. Each post without an author, such as a feedback card, is a person of its own."""
        anonymous = self.author.index == 0
        return np.where(anonymous, len(self.author.values) + np.cumsum(anonymous, dtype=np.int32), self.author.index)

    @cached_property
    def names_authors(self) -> bool:
        return bool(self.author.index.any())

    @cached_property
    def reposts_of_text(self) -> np.ndarray:
        """For each of `text.values`, in the whole event."""
        return self.reposts_by(self.text, self.text, slice(0, len(self)))

    @cached_property
    def reposts_of_author(self) -> np.ndarray:
        """For each of `author.values`, in the whole event."""
        return self.reposts_by(self.original_author, self.author, slice(0, len(self)))

    @cached_property
    def first_of_text(self) -> np.ndarray:
        """For each of `text.values`, the row of its earliest original post, or else of its earliest repost."""
        first = np.full(len(self.text.values), 2 * len(self))
        np.minimum.at(first, self.text.index, np.arange(len(self)) + len(self) * self.is_repost)
        return np.asarray(first % max(len(self), 1))

    @cached_property
    def _mention_rows(self) -> tuple[np.ndarray, np.ndarray]:
        return self._join_by_text(self.tables["mentions"])

    @cached_property
    def mentions(self) -> Pairs:
        posts, rows = self._mention_rows
        return Pairs(posts, Coded.of(self.tables["mentions"]["entity"]).at(rows))

    @cached_property
    def mention_sentiment(self) -> np.ndarray:
        return np.asarray(self.tables["mentions"]["sentiment"][self._mention_rows[1]])

    @cached_property
    def mention_votes(self) -> np.ndarray:
        return np.asarray(self.votes[self.mentions.post])

    @cached_property
    def about_programme(self) -> np.ndarray:
        """Whether a post mentions any entity but a keyword."""
        about = np.zeros(len(self), bool)
        about[self.mentions.post[~self.mentions.item.matches(self.keywords)]] = True
        return about

    @cached_property
    def hashtags(self) -> Pairs:
        posts, rows = self._join_by_text(self.tables["hashtags"])
        return Pairs(posts, Coded.of(self.tables["hashtags"]["code"]).at(rows))

    @cached_property
    def links(self) -> Pairs:
        return self._join_by_post(self.tables["links"])

    @cached_property
    def pictures(self) -> Pairs:
        return self._join_by_post(self.tables["pictures"])

    def _join_by_text(self, table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each post's row beside each row of `table`, which is sorted by text, that has the post's text."""
        texts = np.ascontiguousarray(table["text"])
        starts = np.searchsorted(texts, self.text.values)
        counts = (np.searchsorted(texts, self.text.values, side="right") - starts)[self.text.index]
        posts = np.repeat(np.arange(len(self)), counts)
        offsets = starts[self.text.index] - (np.cumsum(counts) - counts)
        return posts, np.arange(len(posts)) + offsets[posts]

    def _join_by_post(self, table: np.ndarray) -> Pairs:
        row_of = np.empty_like(self._order)
        row_of[self._order] = np.arange(len(self))
        posts = row_of[np.searchsorted(self.tables["posts"]["id"], table["post"])]
        order = np.argsort(posts, kind="stable")
        return Pairs(posts[order], Coded.of(table["code"][order]))


_snapshots: OrderedDict[tuple[int, datetime], tuple[Shelf, Snapshot]] = OrderedDict()
_loading = Lock()


def snapshot_of(event: Event) -> Snapshot:
    """Four small queries when nothing has changed."""
    handles = event.account_marks.values("folded_handle")
    marked = tuple(sorted(event.authors.filter(folded_handle__in=handles).values_list("pk", flat=True)))
    out_of_mood = tuple(sorted(event.topics.filter(in_mood=False).values_list("pk", flat=True)))
    keywords = tuple(event.entities.filter(kind=KEYWORD).order_by("pk").values_list("pk", flat=True))
    key = event.pk, event.created  # an id alone can come again in a restored database
    with _loading:
        old_shelf, kept = _snapshots.pop(key, (Shelf(), None))
        shelf = old_shelf.brought_up_to_date(event)
        settings = marked, out_of_mood, keywords
        if kept is None or shelf is not old_shelf or settings != kept.settings:
            kept = Snapshot(shelf.tables, *settings)
        _snapshots[key] = shelf, kept
        if len(_snapshots) > EVENTS_KEPT:
            _snapshots.popitem(last=False)
        return kept
