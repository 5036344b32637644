"""An event under some filters: the posts they select, and the addresses that keep them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, Self
from urllib.parse import urlencode

from django.urls import reverse

from analytics.facts.selection import Filter, Selection, select
from analytics.facts.snapshot import Snapshot, snapshot_of
from analytics.summary.filters import FilterForm
from monitoring.models import Event


@dataclass(frozen=True)
class Scope:
    """`Scope(event)` is the whole event. `query` is `filter` as URL parameters. Unless `linked`, every URL is empty."""

    event: Event
    filter: Filter = field(default_factory=Filter)
    query: Mapping[str, str] = field(default_factory=dict)
    linked: bool = True

    @classmethod
    def from_query(cls, event: Event, query: Mapping[str, Any], *, linked: bool = True, **fixed: object) -> Self:
        """Read `FilterForm`'s parameters and ignore any others. `fixed` ones win. Raises InputError."""
        given = {name: str(fixed.get(name) or query.get(name) or "").strip() for name in FilterForm.base_fields}
        used = {name: value for name, value in given.items() if value}
        return cls(event, FilterForm(event, used).to_filter() if used else Filter(), used, linked)

    @cached_property
    def facts(self) -> Snapshot:
        return snapshot_of(self.event)

    @cached_property
    def selection(self) -> Selection:
        return self.select()

    @cached_property
    def of_any_sentiment(self) -> Selection:
        """What moods and receptions rest on. Among negative posts alone they would all be -1."""
        return self.select(sentiment=None)

    def select(self, **changes: Any) -> Selection:
        """The posts under a changed `Filter`."""
        return select(self.event, replace(self.filter, **changes), snapshot=self.facts)

    def unfiltered(self) -> Scope:
        return self._with(Filter(), {})

    def about(self, entity: int) -> Scope:
        """With this entity in place of any other filter on the catalogue."""
        query = {name: value for name, value in self.query.items() if name not in ("kind", "property")}
        return self._with(replace(self.filter, entities=(entity,)), {**query, "entity": str(entity)})

    def _with(self, wanted: Filter, query: Mapping[str, str]) -> Scope:
        other = Scope(self.event, wanted, query, self.linked)
        vars(other)["facts"] = self.facts  # one request sees one state of the event
        return other

    def local(self, second: int) -> datetime:
        return datetime.fromtimestamp(second, self.event.zone)

    def query_string(self, **changes: object) -> str:
        """With its "?". None removes a parameter."""
        query = {name: _parameter(value) for name, value in {**self.query, **changes}.items() if value is not None}
        return f"?{urlencode(query, safe=':')}" if query else ""

    def url(self, page: str, *ids: int, **changes: object) -> str:
        """The address of one of the event's pages under these filters."""
        return reverse(page, args=[self.event.slug, *ids]) + self.query_string(**changes) if self.linked else ""

    def posts_url(self, **changes: object) -> str:
        return self._posts_path + self.query_string(**changes) if self.linked else ""

    @cached_property
    def _posts_path(self) -> str:
        return reverse("posts", args=[self.event.slug])


def _parameter(value: object) -> str:
    if not isinstance(value, datetime):
        return str(value)
    # Only the hour that comes twice when clocks go back needs its offset.
    return (value if value.fold else value.replace(tzinfo=None)).isoformat(
        timespec="auto" if value.second else "minutes"
    )
