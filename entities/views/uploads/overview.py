from typing import Any

from django import forms
from django.contrib import messages
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import filesizeformat
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from entities.catalogue.columns import has_passwords
from entities.catalogue.drafts import keep_table
from monitoring.access import event_view
from monitoring.errors import InputError
from monitoring.importing.uploads import keep_draft, look_at
from monitoring.models import Event, Import, Role
from monitoring.readers import limits, pasted
from monitoring.readers.options import ReadOptions

UPLOADS_PER_PAGE = 20
PASTE_CHARACTERS = 200_000


class PasteForm(forms.Form):
    comments = forms.CharField(
        label=_("Comments"),
        help_text=_("Copy them from Instagram or Letterboxd, or type up feedback cards, one to a line."),
        widget=forms.Textarea(attrs={"rows": 4}),
        max_length=PASTE_CHARACTERS,
    )
    day = forms.DateField(
        label=_("Written on"), initial=timezone.localdate, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )


@event_view(Role.ORGANISER)
def uploads(request: HttpRequest, event: Event) -> HttpResponse:
    paste = PasteForm(request.POST if "comments" in request.POST else None, label_suffix="")
    if paste.is_valid():
        table = pasted.as_table(pasted.split_comments(paste.cleaned_data["comments"]), paste.cleaned_data["day"])
        draft = keep_draft(event, ContentFile(table, gettext("Pasted comments")))
        Import.objects.filter(pk=draft.pk).update(format=pasted.FORMAT)
        return redirect(draft)
    if request.method == "POST" and not paste.is_bound:
        files = [(kind, file) for kind in Import.Kind.values for file in request.FILES.getlist(kind)]
        drafts = [kept for kind, file in files if (kept := _keep(request, event, file, kind))]
        return redirect(drafts[0]) if drafts else redirect("uploads", event.slug)
    context: dict[str, Any] = {
        "paste": paste,
        "page": Paginator(event.imports.defer("skips"), UPLOADS_PER_PAGE).get_page(request.GET.get("page")),
        "entity_count": event.entities.count(),
        "is_busy": event.imports.filter(state__in=Import.BUSY_STATES).exists(),
        "largest": limits.UPLOAD_BYTES,
    }
    return TemplateResponse(request, "entities/uploads/overview.html", context)


def _keep(request: HttpRequest, event: Event, file: UploadedFile[bytes], kind: str) -> Import | None:
    try:
        if (file.size or 0) > limits.UPLOAD_BYTES:
            raise InputError(gettext("It is larger than %(size)s.") % {"size": filesizeformat(limits.UPLOAD_BYTES)})
        return _keep_posts(event, file) if kind == Import.Kind.POSTS else keep_table(event, file, kind)
    except InputError as error:
        messages.error(request, f"{file.name}: {error}")
        return None


def _keep_posts(event: Event, file: UploadedFile[bytes]) -> Import:
    """A table is kept even if its columns make no sense yet, since the user can say what they are."""
    draft = keep_draft(event, file)
    _options, seen = look_at(draft.path, ReadOptions(), event)
    if seen.error and (not seen.headers or has_passwords(seen.headers)):
        draft.delete()
        raise InputError(gettext("It holds no posts. Is it a catalogue?")) if seen.headers else seen.error
    return draft
