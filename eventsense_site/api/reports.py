"""The report and the infographic."""

from typing import Any

from django.http import Http404, HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request

from analytics.reports.document import LONGEST_PARAGRAPH, compose
from analytics.reports.files import CONTENT_TYPES, download
from eventsense_site.api.base import EventApi
from eventsense_site.api.schemas import describe, filters

EXTENSION = OpenApiParameter("extension", location="path", enum=list(CONTENT_TYPES))


class ReportOptions(serializers.Serializer[Any]):
    paragraph = serializers.CharField(max_length=LONGEST_PARAGRAPH, default="", help_text="Opens the PDF.")
    quotes = serializers.BooleanField(default=True, help_text="Whether to quote praise and criticism.")


class ReportApi(EventApi):
    @describe(
        "get_report",
        OpenApiTypes.BINARY,
        parameters=[EXTENSION, ReportOptions, *filters()],
        media=CONTENT_TYPES.values(),
    )
    def get(self, request: Request, slug: str, extension: str) -> HttpResponseBase:
        """The report as pdf, or the infographic as png or svg; with `entity`, on that one alone.

        `Accept-Language: el` gives it in Greek.
        """
        if extension not in CONTENT_TYPES:
            raise Http404
        options = self.options_by(ReportOptions)
        document = compose(self.scope)
        document.paragraph = options["paragraph"]
        if not options["quotes"]:
            document.keep_quotes(())
        return download(document, extension)
