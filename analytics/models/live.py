from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from monitoring.deleting import texts_leaving
from monitoring.models import Event

WATERMARK = timedelta(seconds=3)  # how long a post may take to reach us and still count as on time
REPLAY_PATIENCE = timedelta(minutes=2)  # a replay that was killed stops holding the clock after this


class Status(models.TextChoices):
    NEW = "new", _("New")
    PAST = "past", _("Repeat")
    SPAM = "spam", _("Spam")


class Detection(models.Model):
    """Where an event's live detection stands."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="detection")
    signature = models.TextField(blank=True, help_text="What the stored windows were made with.")
    announced_until = models.DateTimeField(null=True, blank=True, help_text="Earlier windows raise no alerts.")
    due = models.DateTimeField(null=True, blank=True, db_index=True, help_text="When the open window closes.")
    replay_clock = models.DateTimeField(null=True, blank=True, help_text="How far a replay has come.")
    replay_seen = models.DateTimeField(null=True, blank=True, help_text="When the replay last moved its clock.")
    replay_of = models.ForeignKey(Event, models.SET_NULL, related_name="+", null=True, blank=True)
    replay_speed = models.FloatField(default=1)

    def __str__(self) -> str:
        return f"Live detection of {self.event}"

    @property
    def is_replaying(self) -> bool:
        return self.replay_seen is not None and timezone.now() - self.replay_seen < REPLAY_PATIENCE

    def clock(self) -> datetime:
        """The time up to which the event's posts should have arrived."""
        return self.replay_clock if self.replay_clock and self.is_replaying else timezone.now() - WATERMARK


class Checkpoint(models.Model):
    """The detector's state after every post before `second`. Detection goes on from the last one before a change."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="checkpoints", db_index=False)
    second = models.BigIntegerField()
    state = models.BinaryField(help_text="Compressed JSON.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "second"], name="one_checkpoint_per_second")]

    def __str__(self) -> str:
        return str(self.second)


class Window(models.Model):
    """`analytics.live.base.Report` explains the fields."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="windows", db_index=False)
    start = models.DateTimeField()
    end = models.DateTimeField()
    posts = models.PositiveIntegerField()
    pairs = models.JSONField(default=list, blank=True)
    is_cut_short = models.BooleanField(default=False)
    digest = models.BigIntegerField(help_text="Of the window and its moments, so that a rebuild can leave it alone.")

    class Meta:
        ordering = ["end"]
        indexes = [models.Index(fields=["event", "end"], name="windows_by_end")]

    def __str__(self) -> str:
        return f"{self.start} to {self.end}"


_UNLABELLED = Q(mark=None) | Q(mark__label="")


class MomentQuerySet(models.QuerySet["Moment"]):
    def news(self) -> Self:
        """New moments. Where staff have given a label, it wins."""
        return self.filter(Q(status=Status.NEW) & _UNLABELLED | Q(mark__label=Status.NEW))

    def set_aside(self) -> Self:
        """Spam, and what staff have dismissed."""
        return self.filter(Q(status=Status.SPAM) & _UNLABELLED | Q(mark__label__in=[Status.PAST, Status.SPAM]))


class Moment(models.Model):
    """A window's topic. A rebuild may replace the row, so whatever should last belongs in its `MomentMark`."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="moments", db_index=False)
    window = models.ForeignKey(Window, models.CASCADE, related_name="moments")
    time = models.DateTimeField(help_text="The window's end.")
    status = models.CharField(max_length=4, choices=Status)
    story = models.CharField(max_length=30, help_text="Shared by a new moment and its repeats.")
    keywords = models.JSONField()
    title = models.TextField(blank=True)
    title_text = models.BigIntegerField(null=True, blank=True, db_index=True, help_text="Id of the quoted text.")
    size = models.PositiveIntegerField(help_text="How many posts it had when the window closed.")
    posts = models.JSONField(help_text="Ids of up to 100 of them, the most typical first.")

    objects = MomentQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["event", "status", "time"], name="moments_by_time"),
            models.Index(fields=["event", "story"], name="moments_by_story"),
        ]

    def __str__(self) -> str:
        return self.title or ", ".join(self.keywords)

    def get_absolute_url(self) -> str:
        return reverse("moment", args=[self.event.slug, self.pk])


class MomentMark(models.Model):
    """What has been done about a moment. It remembers enough to find the moment again after a rebuild."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="moment_marks")
    moment = models.OneToOneField(Moment, models.SET_NULL, related_name="mark", null=True, blank=True)
    time = models.DateTimeField()
    keywords = models.JSONField()
    posts = models.JSONField()
    title = models.TextField(blank=True, help_text="As staff saw it. The wall shows no other.")
    title_text = models.BigIntegerField(null=True, blank=True, db_index=True)
    is_announced = models.BooleanField(default=False)
    is_approved = models.BooleanField(default=False)
    label = models.CharField(max_length=4, choices=Status, blank=True, help_text="What staff say it really was.")

    class Meta:
        indexes = [models.Index(fields=["event", "time"], condition=Q(moment=None), name="marks_without_a_moment")]

    def __str__(self) -> str:
        return self.title or ", ".join(self.keywords)


@receiver(texts_leaving)
def forget_titles(ids: Collection[int], **details: Any) -> None:
    """A deleted post stops being quoted at once, without waiting for its windows to be rebuilt."""
    Moment.objects.filter(title_text__in=ids).update(title="", title_text=None)
    MomentMark.objects.filter(title_text__in=ids).update(title="", title_text=None)
