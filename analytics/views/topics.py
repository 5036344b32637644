from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse

from analytics.summary import topics as listing
from analytics.summary.entities import entity_rows
from analytics.summary.influencers import influencers
from analytics.summary.scope import Scope
from analytics.summary.timeline import timeline
from analytics.summary.totals import totals
from analytics.views.browsing import filtered_view, timeline_context

PAGE_SIZE = 30
ROWS = 6


@filtered_view()
def topics(request: HttpRequest, scope: Scope) -> TemplateResponse:
    order = request.GET.get("order", "")
    order, hidden = order if order in listing.ORDERS else "posts", "hidden" in request.GET
    page = Paginator(listing.topic_ids(scope, order, hidden=hidden), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"page": page, "topics": listing.topic_rows(scope, list(page)), "order": order, "hidden": hidden}
    return TemplateResponse(request, "analytics/topics.html", context)


@filtered_view("topic")
def topic(request: HttpRequest, scope: Scope, pk: int) -> HttpResponse:
    found = get_object_or_404(scope.event.topics, pk=pk)
    if found.merged_into_id:
        return redirect(scope.url("topic", found.merged_into_id, topic=None))
    context = {
        "topic": found,
        "totals": totals(scope),
        "cards": listing.typical_posts(scope, found, ROWS),
        "entities": entity_rows(scope)[:ROWS],
        "influencers": influencers(scope, ROWS),
        **timeline_context(scope, timeline(scope)),
    }
    return TemplateResponse(request, "analytics/topic.html", context)
