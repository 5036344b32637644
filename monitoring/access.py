"""The one door to an event's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.template.response import TemplateResponse
from django.utils import timezone

from monitoring.models import Event, Role

View = Callable[..., HttpResponseBase]


def admit(user: User | AnonymousUser, slug: str, needs: Role) -> tuple[Event, Role]:
    """The event and the user's role on it. Outsiders get 404, so they cannot learn which events exist."""
    event = Event.objects.filter(slug=slug).first()
    role = event.role_of(user) if event else None
    if event is None or role is None:
        raise Http404
    if role < needs:
        raise PermissionDenied
    return event, role


def event_view(needs: Role = Role.VIEWER) -> Callable[[View], View]:
    """Turn `view(request, event, ...)` into a view of `<slug:slug>`, for members whose role is at least `needs`.

    Times are in the event's zone. A `TemplateResponse` also gets `event`, `can_annotate` and `can_organise`.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
            event, role = admit(request.user, slug, needs)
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
