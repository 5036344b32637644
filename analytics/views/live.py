from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from analytics.charts.timeline import timeline_chart
from analytics.detection import board
from analytics.detection.copies import start_replay
from analytics.detection.marks import mark_moment
from analytics.methods import OFF, chosen_method
from analytics.models import Status
from analytics.summary.cards import post_cards
from monitoring.access import event_view
from monitoring.models import Event, Role
from monitoring.text.cleaning import digest

MOMENTS_PER_PAGE = 20
POSTS_SHOWN = 30


class ReplayForm(forms.Form):
    speed = forms.TypedChoiceField(
        label=gettext_lazy("Speed"),
        coerce=int,
        choices=[
            (3600, gettext_lazy("An hour a second")),
            (600, gettext_lazy("Ten minutes a second")),
            (60, gettext_lazy("A minute a second")),
            (10, gettext_lazy("Ten times as fast")),
            (1, gettext_lazy("As it happened")),
        ],
    )


@event_view()
def live(request: HttpRequest, event: Event) -> HttpResponse:
    if "since" in request.GET:  # a drag across the chart
        return redirect(f"{event.get_absolute_url()}?{request.GET.urlencode()}")
    context = {"is_off": chosen_method(event.methods, "live") == OFF, **_pace(event), **_moments(request, event)}
    if context["pace"]:
        seconds = (context["pace"].timeline.buckets[-1].end - context["pace"].timeline.buckets[0].start).total_seconds()
        context["replay_form"] = ReplayForm(initial={"speed": 3600 if seconds > 6 * 3600 else 60})
    return TemplateResponse(request, "analytics/live/page.html", context)


@event_view()
def live_pace(request: HttpRequest, event: Event) -> HttpResponse:
    context = _pace(event)
    return _if_changed(request, "analytics/live/_pace.html", context, context["pace_version"])


@event_view()
def live_moments(request: HttpRequest, event: Event) -> HttpResponse:
    context = _moments(request, event)
    return _if_changed(request, "analytics/live/_moments.html", context, context["moments_version"])


@event_view()
def wall(request: HttpRequest, event: Event) -> HttpResponse:
    marks = board.approved_marks(event)
    days = {time.astimezone(event.zone).date() for time in (timezone.now(), *(mark.time for mark in marks))}
    version = digest(repr(([(mark.pk, str(mark)) for mark in marks], len(days))))
    context = {"marks": marks, "spans_days": len(days) > 1, "version": version}
    if "seen" in request.GET:
        return _if_changed(request, "analytics/live/_wall.html", context, version)
    return TemplateResponse(request, "analytics/live/wall.html", context)


@event_view()
def moment(request: HttpRequest, event: Event, pk: int) -> HttpResponse:
    if not (found := event.moments.filter(pk=pk).first()):
        messages.info(request, _("That moment has been worked out again since. Look for it below."))
        return redirect("live", event.slug)
    context = {
        "card": board.moment_cards(event, [found])[0],
        "cards": post_cards(event, found.posts[:POSTS_SHOWN]),
        "story": event.moments.filter(story=found.story).exclude(pk=pk).select_related("event").order_by("time")[:50],
        "labels": Status.choices,
    }
    return TemplateResponse(request, "analytics/live/moment.html", context)


@require_POST
@event_view(Role.ANNOTATOR)
def judge_moment(request: HttpRequest, event: Event, pk: int) -> HttpResponse:
    """Takes `approve` (1 or 0) or `label`."""
    found = event.moments.filter(pk=pk).first()
    if found and "approve" in request.POST:
        mark_moment(found, is_approved=request.POST["approve"] == "1")
    elif found and request.POST.get("label") in ("", *Status.values):
        mark_moment(found, label=request.POST["label"])
    elif found:
        return HttpResponseBadRequest()
    if "HX-Request" not in request.headers:
        return redirect(reverse("moment", args=[event.slug, pk]))
    if not found:
        return HttpResponseClientRefresh()
    card = board.moment_cards(event, [event.moments.get(pk=pk)])[0]
    return TemplateResponse(request, "analytics/live/_moment.html", {"card": card})


@require_POST
@event_view(Role.ORGANISER)
def replay(request: HttpRequest, event: Event) -> HttpResponse:
    form = ReplayForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    return redirect("live", start_replay(event, cast(User, request.user), form.cleaned_data["speed"]).slug)


def _pace(event: Event) -> dict[str, Any]:
    detection = board.detection_of(event)
    clock = detection.clock()
    pace = board.pace(event, clock)
    pairs = list(event.keyword_pairs.filter(expires__gt=clock).values_list("first", "second"))
    replay_clock = clock if detection.is_replaying else None
    return {
        "pace": pace,
        "spec": pace and timeline_chart(pace.timeline, event.zone, height=170),
        "pairs": pairs,
        "replay_clock": replay_clock,
        "pace_version": digest(repr((pace, pairs, replay_clock))),
    }


def _moments(request: HttpRequest, event: Event) -> dict[str, Any]:
    set_aside = "aside" in request.GET
    moments = board.listed_moments(event, board.detection_of(event).clock(), set_aside=set_aside)
    page = Paginator(moments, MOMENTS_PER_PAGE).get_page(request.GET.get("page"))
    cards = board.moment_cards(event, list(page))
    version = digest(repr([(card.moment.pk, card) for card in cards]))
    return {"page": page, "moment_cards": cards, "set_aside": set_aside, "moments_version": version}


def _if_changed(request: HttpRequest, template: str, context: dict[str, Any], version: object) -> HttpResponse:
    """htmx leaves the page alone on 204, so a reader's selection and a chart's tooltip survive the polling."""
    if request.GET.get("seen") == str(version):
        return HttpResponse(status=204)
    return TemplateResponse(request, template, context)
