from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers

from analytics.alerts.forms import RulesForm
from analytics.alerts.raising import raise_alert
from analytics.models import AlertKind, AlertRules
from analytics.summary.cards import post_cards
from monitoring.access import event_view
from monitoring.models import Event, Role

PAGE_SIZE = 20


@vary_on_headers("HX-Request")
@event_view()
def alerts(request: HttpRequest, event: Event) -> HttpResponse:
    return _page(request, event, RulesForm(AlertRules.of(event)))


@event_view()
def alert(request: HttpRequest, event: Event, pk: int) -> HttpResponse:
    shown = get_object_or_404(event.alerts, pk=pk)
    cards = post_cards(event, list(shown.posts.order_by("time").values_list("pk", flat=True)))
    return TemplateResponse(request, "analytics/alerts/detail.html", {"alert": shown, "cards": cards})


@require_POST
@event_view(Role.ANNOTATOR)
def handle_alert(request: HttpRequest, event: Event, pk: int) -> HttpResponse:
    chosen = get_object_or_404(event.alerts, pk=pk)
    is_handled = "handled" in request.POST
    chosen.handled, chosen.handled_by_id = (timezone.now(), request.user.pk) if is_handled else (None, None)
    chosen.save(update_fields=["handled", "handled_by"])
    return redirect("alerts", event.slug)


@require_POST
@sensitive_post_parameters()
@event_view(Role.ORGANISER)
def save_rules(request: HttpRequest, event: Event) -> HttpResponse:
    form = RulesForm(AlertRules.of(event), request.POST)
    if not form.is_valid():
        return _page(request, event, form)
    form.save()
    messages.success(request, _("Saved."))
    return redirect("alerts", event.slug)


@require_POST
@event_view(Role.ORGANISER)
def send_test_alert(request: HttpRequest, event: Event) -> HttpResponse:
    raise_alert(AlertRules.of(event), AlertKind.TEST, timezone.now().isoformat(), event.name)
    return redirect("alerts", event.slug)


def _page(request: HttpRequest, event: Event, form: RulesForm) -> HttpResponse:
    listed = event.alerts.alias(is_open=Q(handled=None)).order_by("-is_open", "-pk")
    page = Paginator(listed.select_related("handled_by").prefetch_related("deliveries"), PAGE_SIZE)
    is_poll = "HX-Request" in request.headers
    context = {"page": page.get_page(request.GET.get("page")), "form": form, "rules": form.rules}
    return TemplateResponse(request, f"analytics/alerts/{'_alerts' if is_poll else 'list'}.html", context)
