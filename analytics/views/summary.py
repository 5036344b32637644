from typing import Any

from django.http import HttpRequest
from django.template.response import TemplateResponse

from analytics.summary.overview import Summary, summarise
from analytics.summary.scope import Scope
from analytics.views.browsing import filtered_view, timeline_context


def summary_context(scope: Scope, found: Summary) -> dict[str, Any]:
    """What `_summary.html` needs. With a scope that is not `linked`, it holds no link into the app."""
    return {"event": scope.event, "scope": scope, "summary": found, **timeline_context(scope, found.timeline)}


@filtered_view()
def summary(request: HttpRequest, scope: Scope) -> TemplateResponse:
    context = summary_context(scope, summarise(scope)) if len(scope.selection) else {}
    return TemplateResponse(request, "analytics/summary.html", context)
