from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from analytics.facts import accounts
from analytics.summary import influencers as rankings
from analytics.summary.entities import entity_rows
from analytics.summary.listing import page_of_posts
from analytics.summary.scope import Scope
from analytics.summary.timeline import timeline
from analytics.summary.topics import biggest_topics
from analytics.summary.totals import totals
from analytics.views.browsing import filtered_view, timeline_context
from monitoring.access import event_view
from monitoring.models import AccountMark, Author, Event, Role

LISTED = 15
ROWS = 6
MOST_MARKS = 200


@filtered_view()
def influencers(request: HttpRequest, scope: Scope) -> TemplateResponse:
    marks = scope.event.account_marks
    kinds = dict(marks.values_list("folded_handle", "kind"))
    marked = Author.objects.filter(pk__in=scope.facts.marked_authors[:MOST_MARKS]).order_by("folded_handle")
    context = {
        "influencers": rankings.influencers(scope, LISTED),
        "marked": [(author, kinds.get(author.folded_handle)) for author in marked],
    }
    return TemplateResponse(request, "analytics/influencers.html", context)


@filtered_view("author")
def author(request: HttpRequest, scope: Scope, pk: int) -> TemplateResponse:
    found = get_object_or_404(scope.event.authors, pk=pk)
    context = {
        "author": found,
        "mark": scope.event.account_marks.filter(folded_handle=found.folded_handle).first(),
        "kinds": AccountMark.Kind.choices,
        "totals": totals(scope),
        "reposts_received": accounts.reposts_received(scope.select(author=None), pk),
        "reposts_url": scope.posts_url(author=None, handle=None, reposts_of=pk),
        "entities": entity_rows(scope)[:ROWS],
        "topics": biggest_topics(scope, ROWS),
        "cards": page_of_posts(scope, "newest", None, size=8)[1],
        **timeline_context(scope, timeline(scope)),
    }
    return TemplateResponse(request, "analytics/author.html", context)


@require_POST
@event_view(Role.ANNOTATOR)
def mark_author(request: HttpRequest, event: Event, pk: int) -> HttpResponse:
    """Takes effect at once, with no new analysis: votes are counted when they are read."""
    found, kind = get_object_or_404(event.authors, pk=pk), request.POST.get("kind")
    if kind in AccountMark.Kind.values:
        event.account_marks.update_or_create(folded_handle=found.folded_handle, defaults={"kind": kind})
        message = _("@%(handle)s no longer counts toward the audience’s opinion.")
    elif kind == "":
        event.account_marks.filter(folded_handle=found.folded_handle).delete()
        message = _("@%(handle)s counts as part of the audience.")
    else:
        raise BadRequest
    messages.success(request, message % {"handle": found.handle})
    return redirect("author", event.slug, pk)
