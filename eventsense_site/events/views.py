from typing import cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Q, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from analytics.pipeline import request_refit
from eventsense_site.events.forms import EventForm, MethodsForm, SettingsForm
from monitoring.access import event_view, may_create_events
from monitoring.jobs.queueing import request_analysis
from monitoring.models import Change, Event, Role
from monitoring.retention import erase_handle, request_deletion


def event_list(request: HttpRequest) -> HttpResponse:
    posts = Sum("fact_blocks__rows", filter=Q(fact_blocks__subject=Change.Subject.POSTS), default=0)
    events = Event.objects.visible_to(request.user).annotate(post_count=posts).order_by("-created")
    context = {"events": events, "may_create": may_create_events(request.user)}
    return TemplateResponse(request, "events/list.html", context)


def new_event(request: HttpRequest) -> HttpResponse:
    if not may_create_events(request.user):
        raise PermissionDenied
    form = EventForm(request.POST or None)
    if form.is_valid():
        return redirect("uploads", form.create_for(cast(User, request.user)).slug)
    return TemplateResponse(request, "events/new.html", {"form": form})


@event_view(Role.ORGANISER)
def event_settings(request: HttpRequest, event: Event) -> HttpResponse:
    action = request.POST.get("action")
    # On its own copy, so that refused values do not show in the page's frame.
    details = SettingsForm(request.POST if action == "details" else None, instance=Event.objects.get(pk=event.pk))
    methods = MethodsForm(event, request.POST if action == "methods" else None)
    for form in (details, methods):
        if form.is_valid():
            form.save()
            request_analysis(event)
            messages.success(request, _("Saved."))
            return redirect("event-settings", event.slug)
    return TemplateResponse(request, "events/settings.html", {"details": details, "methods": methods})


@require_POST
@event_view(Role.ORGANISER)
def refit(request: HttpRequest, event: Event) -> HttpResponse:
    request_refit(event)
    messages.success(request, _("Links and topics are being worked out afresh."))
    return redirect(event)


@require_POST
@event_view(Role.ORGANISER)
def erase(request: HttpRequest, event: Event) -> HttpResponse:
    handle = request.POST.get("handle", "").replace("\0", "")
    if erase_handle(event, handle):
        messages.success(request, _("The account and its posts are gone, and will not be imported again."))
    else:
        messages.error(request, _("This event has no posts by “%(handle)s”.") % {"handle": handle})
    return redirect("event-settings", event.slug)


@require_POST
@event_view(Role.ORGANISER)
def delete(request: HttpRequest, event: Event) -> HttpResponse:
    if request.POST.get("slug", "").strip() != event.slug:
        messages.error(request, _("Type the event's short name exactly to delete it."))
        return redirect("event-settings", event.slug)
    request_deletion(event)
    messages.success(request, _("“%(name)s” is being deleted.") % {"name": event.name})
    return redirect("events")
