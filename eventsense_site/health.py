"""For load balancers and Prometheus."""

from collections.abc import Iterator

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.db.models import Count, Min
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from monitoring.models import Job, Text


@login_not_required
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Job.objects.exists()
    except Error:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@login_not_required
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token = settings.METRICS_TOKEN
    if not token or not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}"):
        raise Http404
    return HttpResponse("".join(_metric_lines()), "text/plain; version=0.0.4")


def _metric_lines() -> Iterator[str]:
    depth, lag, running, now = {}, {}, {}, timezone.now()
    for queue in settings.QUEUES:
        labels = f'{{queue="{queue}"}}'
        jobs = Job.objects.filter(kind__in=[name for name, kind in settings.JOBS.items() if kind.queue == queue])
        waiting = jobs.filter(state=Job.State.QUEUED).aggregate(count=Count("pk"), oldest=Min("created"))
        depth[labels], lag[labels] = waiting["count"], (now - (waiting["oldest"] or now)).total_seconds()
        running[labels] = jobs.filter(state=Job.State.RUNNING).count()
    gauges = [
        ("queue_depth", "Jobs that are waiting.", depth),
        ("queue_lag_seconds", "Age of the oldest waiting job.", lag),
        ("jobs_running", "Jobs that have started and not ended.", running),
        ("jobs_failed", "Jobs that ended in an error.", {"": Job.objects.filter(state=Job.State.FAILED).count()}),
        ("texts_waiting", "Distinct texts that await analysis.", {"": Text.objects.filter(stale__gt=0).count()}),
    ]
    for name, meaning, samples in gauges:
        yield f"# HELP eventsense_{name} {meaning}\n# TYPE eventsense_{name} gauge\n"
        yield from (f"eventsense_{name}{labels} {value}\n" for labels, value in samples.items())
