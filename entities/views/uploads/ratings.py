from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from entities.catalogue.drafts import kept_table
from entities.catalogue.ratings import find_columns, read_ratings, save_ratings
from entities.views.uploads.choices import ColumnsForm
from monitoring.errors import InputError
from monitoring.importing.uploads import header_digest, remembered_columns
from monitoring.models import Import

ROWS_SHOWN = 8
FIELDS = {
    "title": _("Title"),
    "id": _("Id"),
    "average": _("Rating"),
    "count": _("Number of ratings"),
    "favourites": _("Favourites"),
}


def preview(request: HttpRequest, draft: Import) -> HttpResponse:
    table = kept_table(draft)
    headers = list(table.headers.values())
    guessed = {name: table.headers[key] for name, key in find_columns(table, {}).items()}
    current = guessed | remembered_columns(draft.event, draft.kind, headers)
    columns = ColumnsForm(request.POST or None, FIELDS, headers, current)
    chosen = columns.corrections(guessed)
    context: dict[str, Any] = {"upload": draft, "columns": columns}
    try:
        read = read_ratings(draft.event.entities.all(), table, chosen)
    except InputError as error:
        context["error"] = error
    else:
        if "import" in request.POST:
            draft.options, draft.header_digest = {"columns": chosen}, header_digest(headers)
            save_ratings(draft, read)
            return redirect(draft)
        context |= {
            "ratings": read.ratings[:ROWS_SHOWN],
            "rated_count": len(read.ratings),
            "skipped": read.skipped[:ROWS_SHOWN],
        }
    return TemplateResponse(request, "entities/uploads/ratings.html", context)
