"""Letting go of data: posts past an event's retention period, an author on request, or a whole event."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from monitoring.deleting import erase_namesakes, remove_posts
from monitoring.jobs.progress import Progress
from monitoring.jobs.queueing import request_analysis, request_job
from monitoring.models import Author, Event, Job

BATCH_SIZE = 2000


def request_expiry() -> None:
    for event in Event.objects.exclude(retention_days=None):
        request_job(event, "expire")


def expire_posts(job: Job, progress: Progress) -> None:
    event = job.event
    if event.retention_days:
        progress.report(gettext_noop("Deleting old posts"))
        expired = event.posts.filter(time__lt=timezone.now() - timedelta(days=event.retention_days))
        if remove_posts(event, expired, for_good=True):
            request_analysis(event)


def erase_handle(event: Event, handle: str) -> int:
    """Returns how many accounts had it."""
    erased = erase_namesakes(event, handle)
    event.account_marks.filter(folded_handle=Author.fold_handle(handle)).delete()
    request_analysis(event)
    return erased


@transaction.atomic
def request_deletion(event: Event) -> None:
    """Members lose the event at once. Its rows go in the background, as there may be millions."""
    Event.objects.filter(pk=event.pk).update(is_being_deleted=True)
    for job in event.jobs.unfinished():
        job.cancel()
    request_job(event, "delete")


def delete_event(job: Job, progress: Progress) -> None:
    event = job.event
    for rows in (event.posts, event.texts, event.authors):
        while ids := list(rows.values_list("pk", flat=True)[:BATCH_SIZE]):
            progress.report(gettext_noop("Deleting the event"))
            with transaction.atomic():
                event.lock()
                rows.model.objects.filter(pk__in=ids).delete()
    with transaction.atomic():
        # The full lock also waits for writers that only refer to the event.
        Event.objects.select_for_update().get(pk=event.pk).delete()
