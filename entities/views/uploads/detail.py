from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from entities.views.uploads import catalogue, posts, ratings
from monitoring.access import event_view
from monitoring.importing.uploads import job_of, request_undo, settle_uploads
from monitoring.models import Event, Import, Role

_PREVIEWS = {
    Import.Kind.POSTS: posts.preview,
    Import.Kind.CATALOGUE: catalogue.preview,
    Import.Kind.RATINGS: ratings.preview,
}


@event_view(Role.ORGANISER)
def upload(request: HttpRequest, event: Event, pk: int) -> HttpResponse:
    """A draft's preview, and afterwards its progress and result."""
    shown = get_object_or_404(event.imports, pk=pk)
    if shown.state == Import.State.DRAFT:
        if not shown.path.is_file():  # as after restoring a backup
            shown.delete()
            messages.error(request, gettext("That file is no longer here. Please upload it again."))
            return redirect("uploads", event.slug)
        return _PREVIEWS[Import.Kind(shown.kind)](request, shown)
    if request.method == "POST":  # a second click on Import
        return redirect(shown)
    context = {
        "upload": shown,
        "job": job_of(shown) if shown.is_busy else None,
        "next_draft": event.imports.filter(state=Import.State.DRAFT).last(),
    }
    return TemplateResponse(request, "entities/uploads/result.html", context)


@require_POST
@event_view(Role.ORGANISER)
def take_back(request: HttpRequest, event: Event, pk: int) -> HttpResponse:
    """Discard a draft, stop a running import, or undo one that has ended."""
    shown = get_object_or_404(event.imports, pk=pk)
    if "discard" in request.POST:
        event.imports.filter(pk=pk, state=Import.State.DRAFT).delete()
        return redirect("uploads", event.slug)
    if "undo" in request.POST:
        request_undo(shown)
    elif job := job_of(shown):
        job.cancel()
        settle_uploads()
    return redirect(shown)
