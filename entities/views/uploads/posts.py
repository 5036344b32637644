from dataclasses import replace
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from entities.views.uploads.choices import ColumnsForm
from monitoring.importing.uploads import look_at, start
from monitoring.models import Event, Import
from monitoring.readers import pasted, previews
from monitoring.readers.options import ReadOptions
from monitoring.readers.post_columns import MissingColumnError
from monitoring.readers.times import DateOrderError

POSTS_SHOWN = 8
FIELDS = {
    "text": _("Text"),
    "time": _("Time"),
    "author": _("Author"),
    "id": _("Id"),
    "url": _("Address of the post"),
    "likes": _("Likes"),
    "reposts": _("Reposts"),
    "followers": _("Followers"),
}


class OptionsForm(forms.Form):
    date_order = forms.ChoiceField(
        label=_("Which comes first in this file's dates?"),
        choices=[("dmy", _("The day, as in 31/12/2026")), ("mdy", _("The month, as in 12/31/2026"))],
        widget=forms.RadioSelect,
        required=False,
    )
    about = forms.ChoiceField(
        label=_("All of these are about"),
        help_text=_("For comments such as “Loved it!”, which do not name what they mean."),
        required=False,
    )

    def __init__(self, data: Any, event: Event) -> None:
        super().__init__(data, label_suffix="")
        about = self.fields["about"]
        assert isinstance(about, forms.ChoiceField)
        about.choices = [("", _("Whatever each one names")), *event.entities.values_list("key", "title")]


def preview(request: HttpRequest, draft: Import) -> HttpResponse:
    event, data = draft.event, request.POST or None
    options, seen = look_at(draft.path, ReadOptions(), event)
    is_pasted = draft.format == pasted.FORMAT
    columns = ColumnsForm(data, FIELDS, [] if is_pasted else seen.headers, seen.columns)
    form = OptionsForm(data, event)
    others = event.imports.filter(state=Import.State.DRAFT, kind=Import.Kind.POSTS).exclude(pk=draft.pk)
    if form.is_valid():
        date_order, about = form.cleaned_data["date_order"] or None, form.cleaned_data["about"]
        options = replace(options, columns=columns.corrections(seen.guessed), date_order=date_order, about=about)
        seen = previews.preview(draft.path, options)
        if "import" in request.POST and not seen.error:
            start(draft, options, seen)
            if request.POST["import"] != "all":
                return redirect(draft)
            for other in others.reverse():
                _start_alike(other, options, seen.headers)
            return redirect("uploads", event.slug)
    context = {
        "upload": draft,
        "format": draft.format or seen.format,
        "columns": columns,
        "form": form,
        "posts": seen.posts[:POSTS_SHOWN],
        "skipped": seen.skipped[:POSTS_SHOWN],
        "error": seen.error,
        "doubtful_date": seen.error.example if isinstance(seen.error, DateOrderError) else "",
        "missing_field": FIELDS[seen.error.field] if isinstance(seen.error, MissingColumnError) else "",
        "has_entities": event.entities.exists(),
        "other_count": others.count(),
    }
    return TemplateResponse(request, "entities/uploads/posts.html", context)


def _start_alike(draft: Import, options: ReadOptions, headers: list[str]) -> None:
    """A table with the same headers gets the same answers. A file that still raises a question goes on waiting."""
    own_options, seen = look_at(draft.path, ReadOptions(about=options.about), draft.event)
    if headers and seen.headers == headers:
        own_options, seen = options, previews.preview(draft.path, options)
    if not seen.error:
        start(draft, own_options, seen)
