"""Ask for background work. The `Job` row is the request; a broker, where there is one, only makes it start sooner."""

import logging
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from monitoring.jobs.running import lock_name
from monitoring.locks import try_lock
from monitoring.models import Event, Job

RESEND_AFTER = timedelta(seconds=10)
KEEP_FINISHED_FOR = timedelta(hours=1)

logger = logging.getLogger(__name__)


def request_job(event: Event, kind: str, subject: int = 0) -> Job:
    """Requests for the same work fold into the one job that is still waiting."""
    with transaction.atomic():
        # Locked until the caller commits, so a waiting job cannot start without seeing the caller's changes.
        job, is_new = Job.objects.select_for_update().get_or_create(
            event=event, kind=kind, subject=subject, state=Job.State.QUEUED
        )
    if is_new:
        transaction.on_commit(partial(send, job))
    return job


def request_analysis(event: Event) -> list[Job]:
    """Bring every result up to date. Call it after any change to posts, catalogue, labels or settings."""
    return [request_job(event, kind) for kind in settings.ANALYSIS_JOBS]


def send(job: Job) -> None:
    if not settings.CELERY_BROKER_URL:
        return
    from kombu.exceptions import OperationalError

    from monitoring.tasks import run_job_task

    try:
        run_job_task.apply_async([job.pk], queue=settings.JOBS[job.kind].queue, retry=False)
    except OperationalError as error:
        logger.warning("The broker is away, so %s is sent later: %s", job, error)
    else:
        Job.objects.filter(pk=job.pk).update(sent=timezone.now())


def resend_lost_jobs() -> None:
    """Send again whatever nobody is working on: the broker may have forgotten it, or its worker died."""
    for job in Job.objects.unfinished().filter(Q(sent=None) | Q(sent__lt=timezone.now() - RESEND_AFTER)):
        with try_lock(lock_name(job)) as is_unattended:
            pass
        if is_unattended:
            send(job)


def forget_old_jobs() -> None:
    """A live event makes a job every few seconds. Failures stay, for people to read."""
    Job.objects.filter(state=Job.State.DONE, finished__lt=timezone.now() - KEEP_FINISHED_FOR).delete()
