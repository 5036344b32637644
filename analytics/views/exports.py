from django.http import HttpRequest, HttpResponseBase
from django.template.response import TemplateResponse

from analytics.exports.downloads import CONTENT_TYPES, download
from analytics.summary.scope import Scope
from analytics.views.browsing import filtered_view
from monitoring.errors import InputError


@filtered_view()
def export(request: HttpRequest, scope: Scope) -> HttpResponseBase:
    context: dict[str, object] = {"count": len(scope.selection)}
    if (kind := request.GET.get("as", "")) in CONTENT_TYPES:
        try:
            return download(scope, kind, pseudonyms="pseudonyms" in request.GET)
        except InputError as error:
            context["error"] = error
    return TemplateResponse(request, "analytics/export.html", context)
