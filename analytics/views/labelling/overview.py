from io import BytesIO

from django.contrib import admin, messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from analytics.models import Labelling, Queue
from analytics.truth import files
from analytics.truth.agreement import agreement
from analytics.truth.forms import LabelFileForm, LabellingForm
from analytics.truth.labels import Labels
from analytics.truth.queues import Worklist, post_with
from analytics.truth.reviews import REVIEWS
from analytics.truth.sheets import targets
from analytics.views.labelling.requests import signed_in
from monitoring.access import event_view
from monitoring.errors import InputError
from monitoring.files import on_disk
from monitoring.models import Event, Role
from monitoring.spreadsheets import csv_lines, write_workbook

DISAGREEMENTS_SHOWN = 50


def choose_event(request: HttpRequest) -> HttpResponse:
    events = list(Event.objects.visible_to(request.user, Role.ANNOTATOR))
    if len(events) == 1:
        return redirect("admin:labelling", events[0].slug)
    context = admin.site.each_context(request) | {"title": _("Choose an event to label"), "events": events}
    return TemplateResponse(request, "analytics/labelling/events.html", context)


@event_view(Role.ANNOTATOR)
def overview(request: HttpRequest, event: Event) -> HttpResponse:
    labelling = Labelling.of(event)
    queues = (Queue.RANDOM, Queue.UNSURE, Queue.CHECK)
    progress = {queue.value: Worklist(event, signed_in(request), queue).progress() for queue in queues}
    for name, reviews in REVIEWS.items():
        answered = reviews(event).answered()
        progress[name] = sum(answered.values()), len(answered)
    agreed = agreement(event)
    disagreements = [
        (each, post, [(act, targets(event, Labels.of(act))) for act in (each.first, each.second)])
        for each in agreed.disagreements[:DISAGREEMENTS_SHOWN]
        if (post := post_with(event, each.first.digest))
    ]
    context = {
        "labelling": labelling,
        "progress": progress,
        "agreement": agreed,
        "disagreements": disagreements,
        "entities": event.entities.values_list("pk", "title"),
        "settings_form": LabellingForm(instance=labelling, label_suffix=""),
        "file_form": LabelFileForm(label_suffix=""),
    }
    return TemplateResponse(request, "analytics/labelling/overview.html", context)


@require_POST
@event_view(Role.ORGANISER)
def save_settings(request: HttpRequest, event: Event) -> HttpResponse:
    form = LabellingForm(request.POST, instance=Labelling.of(event))
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
    else:
        messages.error(request, _("The share to label twice must be between 0 and 100 percent."))
    return redirect("admin:labelling", event.slug)


@require_POST
@event_view(Role.ORGANISER)
def upload_labels(request: HttpRequest, event: Event) -> HttpResponse:
    form = LabelFileForm(request.POST, request.FILES)
    try:
        if not form.is_valid():
            raise InputError(str(form.errors["file"][0]))
        with on_disk(form.cleaned_data["file"].chunks()) as path:
            messages.success(request, files.import_labels(event, path, signed_in(request)))
    except InputError as error:
        messages.error(request, str(error))
    return redirect("admin:labelling", event.slug)


@event_view(Role.ORGANISER)
def download_labels(request: HttpRequest, event: Event, suffix: str) -> HttpResponseBase:
    file = BytesIO()
    if suffix == "csv":
        file.writelines(csv_lines(files.HEADER, files.label_rows(event)))
    elif suffix == "xlsx":
        write_workbook(file, {"labels": (files.HEADER, files.label_rows(event))})
    else:
        raise Http404
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{event.slug}-labels.{suffix}")
