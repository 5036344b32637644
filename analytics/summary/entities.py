"""The catalogue, ranked by how much and how well each entry is talked about."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from analytics.facts import tallies
from analytics.facts.measures import Counts, Reception
from analytics.summary.periods import trend_edges
from analytics.summary.scope import Scope
from entities.linking.base import KEYWORD
from monitoring.text.cleaning import fold


@dataclass
class EntityRow:
    """`counts` go by the sentiment toward the entity. `scope` only serves the addresses, which few rows need."""

    id: int
    key: str
    title: str
    kind: str
    counts: Counts
    reception: Reception
    scope: Scope = field(repr=False, compare=False)
    trend: list[int] = field(default_factory=list)

    @property
    def url(self) -> str:
        return self.scope.url("entity", self.id, entity=None)

    @property
    def posts_url(self) -> str:
        return self.scope.posts_url(entity=self.id)

    @property
    def opinions_url(self) -> str:
        return self.scope.posts_url(entity=self.id, voices="audience", sentiment=None)


def _highest_first(value: float | None) -> tuple[bool, float]:
    return value is None, -(value or 0)


# Going by an interval's far end, one rave does not top the list. Ties stay in order of posts.
ORDERS: dict[str, Callable[[EntityRow], Any]] = {
    "best": lambda row: _highest_first(row.reception.interval and row.reception.interval[0]),
    "worst": lambda row: _highest_first(row.reception.interval and -row.reception.interval[1]),
    "posts": lambda row: -row.counts.posts,
    "people": lambda row: -row.reception.people,
    "mean": lambda row: _highest_first(row.counts.mean),
    "polarity": lambda row: _highest_first(row.counts.polarity),
    "subjectivity": lambda row: _highest_first(row.counts.subjectivity),
    "title": lambda row: fold(row.title),
}


def entity_rows(scope: Scope, *, unmentioned: bool = False) -> list[EntityRow]:
    """Most discussed first. A filter on the catalogue also leaves out the entities that are mentioned alongside."""
    tallied = {tally.entity: tally for tally in tallies.by_entity(scope.of_any_sentiment)}
    chosen = None if scope.filter.entities is None else set(scope.filter.entities)
    rows = []
    for pk, key, title, kind in scope.event.entities.values_list("pk", "key", "title", "kind"):
        tally = tallied.get(pk) or tallies.EntityTally(pk, Counts(), Reception())
        counts = tally.counts.only(scope.filter.sentiment)
        if (counts.posts or unmentioned) and (chosen is None or pk in chosen):
            rows.append(EntityRow(pk, key, title, kind, counts, tally.reception, scope))
    return sorted(rows, key=ORDERS["posts"])


def ranked(rows: Sequence[EntityRow], order: str = "best") -> list[EntityRow]:
    """Those with enough opinions. Keywords such as "tickets" do not compete with the programme."""
    return sorted((row for row in rows if row.reception.is_rankable and row.kind != KEYWORD), key=ORDERS[order])


def reception_of(scope: Scope, entity: int) -> Reception:
    tallied = tallies.by_entity(scope.of_any_sentiment)
    return next((tally.reception for tally in tallied if tally.entity == entity), Reception())


def add_trends(scope: Scope, rows: Sequence[EntityRow]) -> None:
    trends = tallies.entity_trends(scope.selection, tuple(row.id for row in rows), tuple(trend_edges(scope)))
    for row, trend in zip(rows, trends, strict=True):
        row.trend = trend
