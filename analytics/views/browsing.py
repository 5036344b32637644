"""What the pages that take filters share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.template.response import TemplateResponse

from analytics.charts.timeline import timeline_chart
from analytics.summary import choices
from analytics.summary.filters import FilterForm
from analytics.summary.scope import Scope
from analytics.summary.timeline import Timeline
from monitoring.access import View, event_view
from monitoring.errors import InputError
from monitoring.models import Event


def filtered_view(fixed: str = "") -> Callable[[View], View]:
    """Turn `view(request, scope, ...)` into a page for any member. The URL's `pk` becomes the filter named `fixed`."""

    def decorate(view: View) -> View:
        @event_view()
        @wraps(view)
        def filtered(request: HttpRequest, event: Event, **arguments: Any) -> HttpResponseBase:
            try:
                scope = Scope.from_query(event, request.GET, **({fixed: arguments["pk"]} if fixed else {}))
            except InputError as error:
                return TemplateResponse(request, "analytics/bad_filter.html", {"error": error}, status=400)
            response = view(request, scope, **arguments)
            if isinstance(response, TemplateResponse):
                response.context_data = _filter_bar(request, scope, fixed) | (response.context_data or {})
            return response

        return filtered

    return decorate


def _filter_bar(request: HttpRequest, scope: Scope, fixed: str) -> dict[str, Any]:
    # A page's own parameters, such as its order, outlast a change of filters. Its page number does not.
    own = request.GET.copy()
    for name in (*FilterForm.base_fields, "page"):
        own.pop(name, None)

    def address(query: str) -> str:
        return f"{request.path}?{'&'.join(filter(None, (query.removeprefix('?'), own.urlencode())))}".removesuffix("?")

    return {
        "scope": scope,
        "fixed": fixed,
        "filter_query": scope.query_string(**{fixed: None}),
        "own_parameters": [(name, value) for name, values in own.lists() for value in values],
        "chips": [(chip, address(chip.without)) for chip in choices.chips(scope, fixed)],
        "periods": [(name, address(query)) for query, name in choices.period_shortcuts(scope, fixed)],
        "period_name": choices.period_name(scope),
        "unfiltered_url": address(""),
        "has_posts": len(scope.facts) > 0,
    }


@event_view()
def filter_fields(request: HttpRequest, event: Event) -> TemplateResponse:
    """The filter menu's lists. They can be long, so they load when it is opened."""
    lists = choices.filter_choices(Scope(event))
    lists.pop(request.GET.get("fixed", ""), None)
    chosen = request.GET.dict()
    fields = [
        (name, FilterForm.base_fields[name].label, chosen.get(name), values)
        for name, values in lists.items()
        # A value that is not listed, such as a small topic, stays in force until its chip is removed.
        if not chosen.get(name) or chosen[name] in dict(values)
    ]
    return TemplateResponse(request, "analytics/_filter_fields.html", {"fields": fields})


def timeline_context(scope: Scope, timeline: Timeline) -> dict[str, Any]:
    """What `_timeline.html` needs."""
    return {"timeline": timeline, "timeline_spec": timeline.buckets and timeline_chart(timeline, scope.event.zone)}
