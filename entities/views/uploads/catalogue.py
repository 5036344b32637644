from collections import Counter
from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from entities.catalogue.columns import IGNORED, PROPERTY, STATUS, TRANSLATED, find_uses
from entities.catalogue.drafts import kept_table
from entities.catalogue.reading import SELECTED, read_catalogue, shown_title
from entities.catalogue.saving import compare, save_catalogue
from monitoring.errors import InputError
from monitoring.importing.uploads import header_digest, remembered_columns
from monitoring.models import Import
from monitoring.readers.tables import Row, Table

ROWS_SHOWN = 8
USES = {
    "title": _("Title"),
    "original_title": _("Original title"),
    "aliases": _("Other names"),
    "director": _("Director"),
    "cast": _("Cast"),
    "description": _("Description"),
    "id": _("Id"),
    "kind": _("Kind"),
    PROPERTY: _("A detail to show"),
    IGNORED: _("Leave out"),
}


class UsesForm(forms.Form):
    """For each column, what it is for. Fields are numbered, because a header can be any text."""

    def __init__(self, data: Any, current: Mapping[str, str], languages: list[str]) -> None:
        super().__init__(data, prefix="column", label_suffix="")
        self._current = current
        codes = sorted({*languages, *(use.partition(":")[2] for use in current.values())} - {""})
        in_a_language = [(f"{use}:{code}", f"{USES[use]} ({code})") for code in codes for use in TRANSLATED]
        for number, (header, use) in enumerate(current.items()):
            choices = [*USES.items(), *in_a_language]
            self.fields[str(number)] = forms.ChoiceField(label=header, choices=choices, initial=use)

    def uses(self) -> dict[str, str]:
        """By header."""
        chosen = self.cleaned_data.values() if self.is_valid() else self._current.values()
        return dict(zip(self._current, chosen, strict=True))


def preview(request: HttpRequest, draft: Import) -> HttpResponse:
    event, table = draft.event, kept_table(draft)
    headers = list(table.headers.values())
    uses = find_uses(table, remembered_columns(event, draft.kind, headers))
    columns = UsesForm(request.POST or None, {table.headers[key]: uses[key] for key in table.headers}, event.languages)
    statuses = _statuses(table)
    usual = [status for status in statuses if status.lower() == SELECTED]
    ticked = request.POST.getlist("status") if request.POST else usual
    context: dict[str, Any] = {"upload": draft, "columns": columns, "statuses": statuses.items(), "ticked": ticked}
    try:
        catalogue = read_catalogue(table, columns.uses(), ticked)
    except InputError as error:
        context["error"] = error
    else:
        if "import" in request.POST:
            draft.options, draft.header_digest = {"columns": columns.uses()}, header_digest(headers)
            save_catalogue(draft, catalogue, removes_absent="remove" in request.POST)
            return redirect(draft)
        context |= {
            "entities": [(shown_title(entity), entity) for entity in catalogue.entities[:ROWS_SHOWN]],
            "entity_count": len(catalogue.entities),
            "difference": compare(event, catalogue.entities),
            "skipped": catalogue.skipped[:ROWS_SHOWN],
        }
    return TemplateResponse(request, "entities/uploads/catalogue.html", context)


def _statuses(table: Table) -> dict[str, int]:
    """FilmFreeway lists every submission, with what became of it."""
    column = table.find(STATUS)
    return dict(Counter(row.get(column) for row in table.rows() if isinstance(row, Row))) if column else {}
