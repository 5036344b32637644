"""The one door to an event's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.utils import timezone

from monitoring.models import Event, Role

View = Callable[..., HttpResponseBase]


def event_view(needs: Role = Role.VIEWER) -> Callable[[View], View]:
    """Turn `view(request, event, ...)` into a view of `<slug:slug>`, for members whose role is at least `needs`.

    Outsiders get 404, so they cannot learn which events exist. Times are in the event's zone. A `TemplateResponse`
    also gets `event`, `can_annotate` and `can_organise`.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
            event = get_object_or_404(Event, slug=slug)
            role = event.role_of(request.user)
            if role is None:
                raise Http404
            if role < needs:
                raise PermissionDenied
            with timezone.override(event.zone):
                response = view(request, event, **arguments)
                if isinstance(response, TemplateResponse):
                    rights = {"can_annotate": role >= Role.ANNOTATOR, "can_organise": role >= Role.ORGANISER}
                    response.context_data = {"event": event, **rights, **(response.context_data or {})}
                    response.render()
            return response

        return guarded

    return decorate


def may_create_events(user: User | AnonymousUser) -> bool:
    """The operator, and whoever has been trusted with organising an event before."""
    return user.is_superuser or Event.objects.visible_to(user, Role.ORGANISER).exists()
