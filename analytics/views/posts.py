from django.http import HttpRequest
from django.template.response import TemplateResponse

from analytics.summary.listing import ORDERS, page_of_posts
from analytics.summary.scope import Scope
from analytics.summary.totals import totals
from analytics.views.browsing import filtered_view

PAGE_SIZE = 30


@filtered_view()
def posts(request: HttpRequest, scope: Scope) -> TemplateResponse:
    order = request.GET.get("order", "")
    order = order if order in ORDERS else ORDERS[0]
    page, cards = page_of_posts(scope, order, request.GET.get("page"), PAGE_SIZE)
    context = {"page": page, "cards": cards, "order": order, "totals": totals(scope)}
    return TemplateResponse(request, "analytics/posts.html", context)
