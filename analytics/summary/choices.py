"""What the filter bar offers, and how it names the filters in force."""

from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from analytics.facts import tallies
from analytics.facts.selection import Selection, select
from analytics.summary import formats
from analytics.summary.addresses import short_link
from analytics.summary.filters import FilterForm, property_choices
from analytics.summary.periods import DAY, HOUR, period_of
from analytics.summary.scope import Scope
from analytics.summary.topics import topic_ids
from monitoring.models import Post

MOST_TOPICS = 200
MOST_VALUES = 60  # a property with more, such as a web address, is no use as a filter

Choices = list[tuple[str, str]]


@dataclass(frozen=True)
class Chip:
    label: str
    value: str
    without: str  # the query string that removes this filter


def chips(scope: Scope, fixed: str = "") -> list[Chip]:
    """The filters in force, less the period and the search, which have their own controls, and the `fixed` one."""
    return [
        Chip(str(FilterForm.base_fields[name].label), _value_name(scope, name), scope.query_string(**removed))
        for name in scope.query
        if name not in ("since", "until", "q", fixed) and (removed := {name: None, fixed: None})
    ]


def _value_name(scope: Scope, name: str) -> str:
    event, value = scope.event, scope.query[name]
    rows: dict[str, tuple[Any, str]] = {
        "entity": (event.entities, "title"),
        "topic": (event.topics, "title"),
        "author": (event.authors, "handle"),
        "reposts_of": (event.authors, "handle"),
        "text": (event.texts, "content"),
    }
    if name in rows:
        among, column = rows[name]
        pk = FilterForm.base_fields[name].clean(value)
        return str(among.filter(pk=pk).values_list(column, flat=True).first() or _("Not found"))
    spellings = {"language": formats.language_name, "network": formats.network_name, "link": short_link}
    if name in spellings:
        return spellings[name](value)
    return str(dict(getattr(FilterForm.base_fields[name], "choices", ())).get(value, value))


def period_name(scope: Scope) -> str:
    start, end = (time and time.astimezone(scope.event.zone) for time in (scope.filter.start, scope.filter.end))
    if start and end:
        return formats.period(start, end)
    if start:
        return _("Since %(time)s") % {"time": formats.moment(start)}
    return _("Until %(time)s") % {"time": formats.moment(end)} if end else _("Whole event")


def period_shortcuts(scope: Scope, fixed: str = "") -> Choices:
    """Query strings and names. They count back from the latest post, so they still serve after the event."""
    first, last = period_of(scope.unfiltered()) or (0, 0)
    lengths = {HOUR: _("Latest hour"), DAY: _("Latest 24 hours"), 7 * DAY: _("Latest 7 days")}
    starts = {
        name: scope.local((last - length) // 60 * 60) for length, name in lengths.items() if last - length > first
    }
    return [
        (scope.query_string(since=start, until=None, **{fixed: None}), name)
        for name, start in {_("Whole event"): None, **starts}.items()
    ]


def filter_choices(scope: Scope) -> dict[str, Choices]:
    """For each filter that is picked from a list, the values that this event has. Lists with no choice are left out."""
    event, everything = scope.event, select(scope.event, snapshot=scope.facts)
    catalogue = list(event.entities.values_list("pk", "title", "kind", "properties"))
    biggest = topic_ids(scope.unfiltered())[:MOST_TOPICS]
    titles = dict(event.topics.filter(pk__in=biggest).values_list("pk", "title"))
    found = {
        "entity": [(str(pk), title) for pk, title, _kind, _properties in catalogue],
        "kind": [(kind, capfirst(kind)) for kind in sorted({row[2] for row in catalogue})],
        "property": _property_choices([row[3] for row in catalogue]),
        "topic": [(str(pk), titles[pk]) for pk in biggest if pk in titles],
        "language": [(code, formats.language_name(code)) for code in tallies.languages(everything)],
        "network": [(name, formats.network_name(name)) for name in networks(everything) if name],
    }
    fixed_lists = ("sentiment", "about", "reposts", "voices")
    return {name: values for name, values in found.items() if len(values) > 1} | {
        name: list(getattr(FilterForm.base_fields[name], "choices", ())) for name in fixed_lists
    }


def _property_choices(catalogue: list[dict[str, str]]) -> Choices:
    by_name: dict[str, dict[str, str]] = {}
    for properties in catalogue:
        for parameter, (name, value) in property_choices(properties).items():
            by_name.setdefault(name, {})[parameter] = f"{capfirst(name)}: {value}"
    return sorted(pair for values in by_name.values() if len(values) <= MOST_VALUES for pair in values.items())


def networks(selection: Selection) -> list[str]:
    """Those that the posts come from. "" stands for files that did not say."""
    return sorted(Post.objects.filter(pk__in=tallies.network_examples(selection)).values_list("network", flat=True))
