from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from monitoring.models.events import Event

QUICK = timedelta(seconds=2)


class JobQuerySet(models.QuerySet["Job"]):
    def unfinished(self) -> Self:
        return self.filter(state__in=[Job.State.QUEUED, Job.State.RUNNING])


class Job(models.Model):
    """The truth about a piece of background work. `settings.JOBS` says what each kind runs."""

    class State(models.TextChoices):
        QUEUED = "queued", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    event = models.ForeignKey(Event, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=20)
    subject = models.BigIntegerField(default=0, help_text="Id of what the job works on, such as an import.")
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    step = models.CharField(max_length=100, blank=True)
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(default=0)
    error = models.TextField(blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    cancel_requested = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)
    sent = models.DateTimeField(null=True, blank=True, help_text="When it was last handed to the broker.")
    finished = models.DateTimeField(null=True, blank=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["event", "kind", "subject"], condition=Q(state="queued"), name="one_waiting_job_per_subject"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} #{self.pk}"

    @property
    def is_worth_showing(self) -> bool:
        """A live event's jobs take a moment each, and would make the banner flicker."""
        return timezone.now() - self.created > QUICK

    def cancel(self) -> None:
        """A waiting job ends at once, a running one at its next report of progress."""
        job = Job.objects.filter(pk=self.pk)
        job.filter(state=Job.State.QUEUED).update(state=Job.State.CANCELLED, finished=timezone.now())
        job.filter(state=Job.State.RUNNING).update(cancel_requested=True)
