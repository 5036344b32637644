from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from monitoring.access import event_view
from monitoring.jobs.queueing import request_analysis
from monitoring.models import Event, Job, Role

SET_ASIDE_SHOWN = 20


@event_view()
def job_status(request: HttpRequest, event: Event) -> HttpResponse:
    """The banner on every page of an event. It polls while there is work, and tells the page when that ends."""
    return _status(request, event, was_busy="busy" in request.GET)


@require_POST
@event_view(Role.ORGANISER)
def cancel_job(request: HttpRequest, event: Event, pk: int) -> HttpResponse:
    for job in event.jobs.unfinished().filter(kind=get_object_or_404(event.jobs, pk=pk).kind):
        if job.pk == pk or not job.subject:  # a waiting twin would only start the same work again
            job.cancel()
    return _status(request, event, was_busy=True)


@require_POST
@event_view(Role.ORGANISER)
def resume_analysis(request: HttpRequest, event: Event) -> HttpResponse:
    request_analysis(event)
    return _status(request, event, was_busy=True)


def _status(request: HttpRequest, event: Event, *, was_busy: bool) -> HttpResponse:
    unfinished = list(event.jobs.unfinished())
    latest = [event.jobs.filter(kind=kind).last() for kind in settings.ANALYSIS_JOBS]
    context = {
        "is_busy": bool(unfinished),
        "jobs": [job for job in unfinished if job.is_worth_showing],
        "stopped": next((job for job in latest if job and job.state in (Job.State.FAILED, Job.State.CANCELLED)), None),
        "set_aside": list(event.texts.set_aside()[:SET_ASIDE_SHOWN]),
    }
    response = TemplateResponse(request, "monitoring/_job_status.html", context)
    return trigger_client_event(response, "analysis-finished") if was_busy and not unfinished else response
