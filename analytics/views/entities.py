from django.core.paginator import Paginator
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse

from analytics.charts.entities import reception_map
from analytics.charts.timeline import comparison_chart
from analytics.summary import entities as ranking
from analytics.summary.comparison import MOST_COMPARED, compared
from analytics.summary.filters import property_choices
from analytics.summary.influencers import influencers
from analytics.summary.quotes import for_and_against
from analytics.summary.scope import Scope
from analytics.summary.timeline import days, timeline
from analytics.summary.topics import biggest_topics
from analytics.summary.totals import totals, verdict
from analytics.views.browsing import filtered_view, timeline_context
from monitoring.text.cleaning import fold

PAGE_SIZE = 50
ROWS = 6


@filtered_view()
def entities(request: HttpRequest, scope: Scope) -> TemplateResponse:
    rows = ranking.entity_rows(scope, unmentioned=True)
    rankable = [row for row in rows if row.reception.is_rankable and row.counts.posts]
    order = request.GET.get("order", "")
    order = order if order in ranking.ORDERS else "best"
    name = fold(request.GET.get("name", "").strip())
    listed = sorted((row for row in rows if name in fold(row.title)), key=ranking.ORDERS[order])
    page = Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page"))
    ranking.add_trends(scope, page)
    context = {
        "page": page,
        "order": order,
        "entity_count": len(rows),
        "mentioned": sum(row.counts.posts > 0 for row in rows),
        "rankable": len(rankable),
        "has_kinds": len({row.kind for row in rows}) > 1,
        "map_spec": len(rankable) > 1 and reception_map(rankable),
    }
    return TemplateResponse(request, "analytics/entities.html", context)


@filtered_view("entity")
def entity(request: HttpRequest, scope: Scope, pk: int) -> TemplateResponse:
    found = get_object_or_404(scope.event.entities.select_related("rating"), pk=pk)
    reception = ranking.reception_of(scope, pk)
    context = {
        "entity": found,
        "other_titles": [title for title in dict.fromkeys(found.titles.values()) if title != found.title],
        "directors": next(iter(found.directors.values()), ()),
        "properties": property_choices(found.properties),
        "totals": totals(scope),
        "reception": reception,
        "verdict": verdict(reception),
        "opinions_url": scope.posts_url(voices="audience", sentiment=None),
        "compare_url": scope.url("compare", entity=None, **{"with": pk}),
        "sides": for_and_against(scope, pk),
        "topics": biggest_topics(scope, ROWS),
        "influencers": influencers(scope, ROWS),
        "days": days(scope),
        **timeline_context(scope, timeline(scope)),
    }
    return TemplateResponse(request, "analytics/entity.html", context)


@filtered_view()
def compare(request: HttpRequest, scope: Scope) -> TemplateResponse:
    catalogue = {str(pk): title for pk, title in scope.event.entities.values_list("pk", "title")}
    chosen = [pk for pk in dict.fromkeys(request.GET.getlist("with")) if pk in catalogue]
    columns = compared(scope, [int(pk) for pk in chosen[:MOST_COMPARED]])
    series = {column.name: column.buckets for column in columns}
    context = {
        "columns": columns,
        "too_many": len(chosen) > MOST_COMPARED,
        "catalogue": catalogue if len(columns) < MOST_COMPARED else {},
        "spec": len(columns) > 1 and any(series.values()) and comparison_chart(series, scope.event.zone),
    }
    return TemplateResponse(request, "analytics/compare.html", context)
