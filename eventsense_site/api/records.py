"""The lists of an event's stored rows: moments, ratings, alerts, sources, imports, jobs and evaluations."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponseBase
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.models import Alert, Evaluation, Moment
from entities.models import Rating
from eventsense_site.api.base import EventApi
from eventsense_site.api.paging import Pager, Paging
from eventsense_site.api.schemas import describe
from monitoring.models import Event, Import, Job, Role, Source


class MomentSerializer(serializers.ModelSerializer[Moment]):
    title = serializers.CharField(source="__str__")
    keywords = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Moment
        fields = ["id", "time", "status", "story", "title", "keywords", "size"]


class RatingSerializer(serializers.ModelSerializer[Rating]):
    class Meta:
        model = Rating
        fields = ["entity", "average", "count", "favourites"]


class AlertSerializer(serializers.ModelSerializer[Alert]):
    headline = serializers.CharField(source="__str__")

    class Meta:
        model = Alert
        fields = ["id", "kind", "headline", "explanation", "created", "handled"]


class SourceSerializer(serializers.ModelSerializer[Source]):
    health = serializers.CharField()

    class Meta:
        model = Source
        fields = ["id", "network", "name", "keywords", "health", "problem", "last_post", "posts_per_hour", "collected"]


class ImportSerializer(serializers.ModelSerializer[Import]):
    report = serializers.ListField(source="describe", child=serializers.CharField())

    class Meta:
        model = Import
        fields = ["kind", "name", "state", "new", "known", "skipped", "report", "error"]


class JobSerializer(serializers.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields = ["id", "kind", "state", "step", "done", "total", "error", "created", "finished"]


class EvaluationSerializer(serializers.ModelSerializer[Evaluation]):
    class Meta:
        model = Evaluation
        fields = ["made", "report"]


def page_serializer(item: type[serializers.ModelSerializer[Any]]) -> serializers.Serializer[Any]:
    fields = {"next": serializers.CharField(allow_null=True), "results": item(many=True)}
    return inline_serializer(f"{item.Meta.model.__name__}Page", fields)


def list_api(
    item: type[serializers.ModelSerializer[Any]], rows: Callable[[Event], QuerySet[Any]], needs: Role = Role.VIEWER
) -> Callable[..., HttpResponseBase]:
    """A view of `rows`, newest first."""
    name = str(item.Meta.model._meta.verbose_name_plural)  # type: ignore[attr-defined]

    class ListApi(EventApi):
        @describe(
            f"list_{name}",
            page_serializer(item),
            parameters=[Paging],
            description=f"The event's {name}, newest first. Needs the role {needs.name.lower()}.",
        )
        def get(self, request: Request, slug: str) -> Response:
            pager = Pager(request)
            return pager.response(item(pager.of_rows(rows(self.event)), many=True).data)

    return ListApi.as_view(needs=needs)


moments = list_api(MomentSerializer, lambda event: event.moments.defer("posts"))
ratings = list_api(RatingSerializer, lambda event: Rating.objects.filter(entity__event=event))
jobs = list_api(JobSerializer, lambda event: event.jobs.all())
evaluations = list_api(EvaluationSerializer, lambda event: Evaluation.objects.filter(event=event), Role.ANNOTATOR)
alerts = list_api(AlertSerializer, lambda event: event.alerts.all(), Role.ORGANISER)
sources = list_api(SourceSerializer, lambda event: event.sources.all(), Role.ORGANISER)
imports = list_api(ImportSerializer, lambda event: event.imports.all(), Role.ORGANISER)
