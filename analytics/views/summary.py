from typing import Any

from django.http import HttpRequest
from django.template.response import TemplateResponse

from analytics.summary.overview import summarise
from analytics.summary.scope import Scope
from analytics.views.browsing import filtered_view, timeline_context


def summary_context(scope: Scope, *, rankings: bool = True) -> dict[str, Any]:
    """What `_summary.html` needs. With a scope that is not `linked`, it holds no link into the app."""
    found = summarise(scope, rankings=rankings)
    return {"event": scope.event, "scope": scope, "summary": found, **timeline_context(scope, found.timeline)}


@filtered_view()
def summary(request: HttpRequest, scope: Scope) -> TemplateResponse:
    return TemplateResponse(request, "analytics/summary.html", summary_context(scope) if len(scope.selection) else {})
