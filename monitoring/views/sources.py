from datetime import timedelta

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from monitoring.access import event_view
from monitoring.collecting.forms import FORMS, SearchForm, start_form
from monitoring.collecting.networks import check_source
from monitoring.collecting.searching import request_search
from monitoring.collecting.wording import explain
from monitoring.models import Event, Role, Source
from monitoring.sources.faults import SourceError


@event_view(Role.ORGANISER)
def sources(request: HttpRequest, event: Event) -> HttpResponse:
    form = start_form(event, request.POST or None)
    if form.is_valid():
        form.save()
        messages.success(request, _("Started. Posts will appear on the live page as they are written."))
        return redirect("sources", event.slug)
    context = {"form": form, "sources": event.sources.all(), "gaps": event.gaps.reverse()[:20]}
    return TemplateResponse(request, "monitoring/sources/list.html", context)


@event_view(Role.ORGANISER)
def source_cards(request: HttpRequest, event: Event) -> HttpResponse:
    return TemplateResponse(request, "monitoring/sources/_cards.html", {"sources": event.sources.all()})


@event_view()
def source_health(request: HttpRequest, event: Event) -> HttpResponse:
    return TemplateResponse(request, "monitoring/sources/_health.html", {"sources": event.sources.all()})


@sensitive_post_parameters()
@event_view(Role.ORGANISER)
def edit_source(request: HttpRequest, event: Event, network: str = "", pk: int = 0) -> HttpResponse:
    source = get_object_or_404(event.sources, pk=pk) if pk else Source(event=event, network=network)
    if source.network not in FORMS:
        raise Http404
    form = FORMS[source.network](source, request.POST or None)
    if form.is_valid():
        form.save()
        return redirect("sources", event.slug)
    return TemplateResponse(request, "monitoring/sources/edit.html", {"form": form, "source": source})


@sensitive_post_parameters()
@event_view(Role.ORGANISER)
def search_source(request: HttpRequest, event: Event, pk: int) -> HttpResponse:
    source = get_object_or_404(event.sources, pk=pk, network=Source.Network.BLUESKY)
    form = SearchForm(request.POST or None, initial={"login": source.login, "server": source.address})
    if form.is_valid():
        request_search(source, timezone.now() - timedelta(days=form.cleaned_data.pop("days")), **form.cleaned_data)
        messages.success(request, _("The search has started."))
        return redirect("sources", event.slug)
    return TemplateResponse(request, "monitoring/sources/search.html", {"form": form, "source": source})


@require_POST
@event_view(Role.ORGANISER)
def control_source(request: HttpRequest, event: Event, pk: int) -> HttpResponse:
    source, chosen = get_object_or_404(event.sources, pk=pk), event.sources.filter(pk=pk)
    match request.POST.get("action"):
        case "pause":
            chosen.pause()
        case "resume":
            chosen.resume()
        case "remove":
            chosen.delete()
        case "test":
            _test(request, source)
    return redirect("sources", event.slug)


def _test(request: HttpRequest, source: Source) -> None:
    name = source.get_network_display()
    try:
        check_source(source)
    except SourceError as error:
        messages.error(request, f"{name}: {explain(error.fault, error.detail)}")
    else:
        messages.success(request, _("%(network)s answered as it should.") % {"network": name})
