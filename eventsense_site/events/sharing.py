from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from analytics.summary.overview import summarise
from analytics.summary.public import figures_only, may_quote
from analytics.summary.scope import Scope
from analytics.views.summary import summary_context
from eventsense_site.models import SummaryLink


@login_not_required
@never_cache
def shared_summary(request: HttpRequest, token: str) -> HttpResponse:
    """It takes no filters: a filter on each film in turn would rebuild the hidden rankings."""
    link = get_object_or_404(SummaryLink, token=token, event__is_being_deleted=False)
    with timezone.override(link.event.zone):
        scope = Scope(link.event, linked=False)
        summary = summarise(scope, rankings=not link.hides_rankings)
        context = summary_context(scope, summary if may_quote(summary) else figures_only(scope, summary))
        return render(request, "events/shared_summary.html", context)
