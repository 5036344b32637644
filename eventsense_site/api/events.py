"""Events, and putting files into them."""

from typing import Any, cast

from django.contrib.auth.models import User
from rest_framework import exceptions, parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from entities.catalogue import import_catalogue
from eventsense_site.api.base import Api, EventApi, TextField
from eventsense_site.api.paging import Pager, Paging
from eventsense_site.api.records import ImportSerializer, page_serializer
from eventsense_site.api.schemas import describe
from eventsense_site.events.forms import EventForm
from monitoring.access import may_create_events
from monitoring.files import on_disk
from monitoring.models import Event


class EventSerializer(serializers.ModelSerializer[Event]):
    name = TextField(max_length=200)
    languages = serializers.ListField(child=TextField(), required=False)
    own_accounts = serializers.ListField(child=TextField(), required=False, write_only=True)

    class Meta:
        model = Event
        fields = ["slug", "name", "timezone", "languages", "own_accounts", "created"]
        read_only_fields = ["slug"]


class CatalogueUpload(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="Any table that the upload page reads.")


class EventsApi(Api):
    @describe("list_events", page_serializer(EventSerializer), parameters=[Paging])
    def get(self, request: Request) -> Response:
        """The user's events, newest first."""
        pager = Pager(request)
        return pager.response(EventSerializer(pager.of_rows(Event.objects.visible_to(request.user)), many=True).data)

    @describe("create_event", EventSerializer, status=201, request=EventSerializer)
    def post(self, request: Request) -> Response:
        """The user becomes its organiser. Only those who organise an event already, and the operator, may."""
        if not may_create_events(request.user):
            raise exceptions.PermissionDenied
        given = EventSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        lists = {name: " ".join(given.validated_data.get(name, ())) for name in ("languages", "own_accounts")}
        form = EventForm({"timezone": "UTC", **given.validated_data, **lists})
        if not form.is_valid():
            raise exceptions.ValidationError({name: list(map(str, errors)) for name, errors in form.errors.items()})
        return Response(EventSerializer(form.create_for(cast(User, request.user))).data, status=201)


class OneEventApi(EventApi):
    @describe("get_event", EventSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The event's settings."""
        return Response(EventSerializer(self.event).data)


class CatalogueApi(EventApi):
    parser_classes = [parsers.MultiPartParser]

    @describe("upload_catalogue", ImportSerializer, request=CatalogueUpload)
    def put(self, request: Request, slug: str) -> Response:
        """Make the catalogue that of the file. Aliases that organisers added stay."""
        given = CatalogueUpload(data=request.data)
        given.is_valid(raise_exception=True)
        file = given.validated_data["file"]
        with on_disk(file.chunks()) as path:
            return Response(ImportSerializer(import_catalogue(self.event, path, file.name)).data)
