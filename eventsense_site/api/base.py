"""What every route of an event shares: the door, the filters and the errors."""

from functools import cached_property
from typing import Any

from django.utils import timezone
from rest_framework import exceptions, serializers, views
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.summary.scope import Scope
from monitoring.access import admit
from monitoring.errors import InputError
from monitoring.models import Event, Role


class TextField(serializers.CharField):
    """Takes no number for text: a long id sent as a JSON number may have lost digits on the way."""

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Api(views.APIView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method not in self.allowed_methods:
            return  # the dispatcher refuses it
        # A page's form sends empty fields. From a program, ignoring one would quietly answer another question.
        for name, values in request.query_params.lists():
            if len(values) > 1 or not values[0].strip():
                raise exceptions.ValidationError({name: "Give this parameter one value, or leave it out."})

    def handle_exception(self, exc: Exception) -> Response:
        return super().handle_exception(exceptions.ParseError(str(exc)) if isinstance(exc, InputError) else exc)


class EventApi(Api):
    """Members with the role `needs` read; organisers write."""

    needs = Role.VIEWER
    event: Event

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        needs = self.needs if request.method in SAFE_METHODS else Role.ORGANISER
        self.event, _ = admit(request.user, kwargs["slug"], needs)
        timezone.activate(self.event.zone)

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        timezone.deactivate()
        return super().finalize_response(request, response, *args, **kwargs)

    @cached_property
    def scope(self) -> Scope:
        return self.scope_with()

    def scope_with(self, **fixed: object) -> Scope:
        return Scope.from_query(self.event, self.request.query_params, linked=False, **fixed)

    def options_by(self, form: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        """The route's own query parameters, checked."""
        options = form(data=self.request.query_params)
        options.is_valid(raise_exception=True)
        return dict(options.validated_data)
