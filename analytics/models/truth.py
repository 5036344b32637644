"""Ground truth. Nothing here points at a post, an entity or a result, so it outlives all of them."""

from datetime import datetime
from typing import Self

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from analytics.models.sentiment import Label
from monitoring.models import Event
from monitoring.readers.times import PLAUSIBLE_YEARS


class Labelling(models.Model):
    """How an event's team labels."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="labelling")
    second_round = models.BooleanField(_("another person checks each label"), default=True)
    double_percent = models.PositiveSmallIntegerField(
        _("percent of the random sample to label twice"),
        default=0,
        validators=[MaxValueValidator(100)],
        help_text=_("Two people label these posts without seeing each other's answer, to measure how well they agree."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("labelling")

    def __str__(self) -> str:
        return str(self.event)

    @classmethod
    def of(cls, event: Event) -> Self:
        return cls.objects.filter(event=event).first() or cls(event=event)


class Queue(models.TextChoices):
    """Why a post was labelled. Only the first two ignore what the machine made of it, so only they measure."""

    RANDOM = "random", _("Random sample")
    FILE = "file", _("Imported")
    UNSURE = "unsure", _("Least sure")
    ENTITY = "entity", _("One entity")
    CARD = "card", _("Corrected while reading")
    CHECK = "check", _("Second round")


class Round(models.TextChoices):
    FIRST = "first", _("First label")
    DOUBLE = "double", _("Second opinion")  # given blind, and used only to measure agreement
    CHECK = "check", _("Check")
    CORRECTION = "correction", _("Correction")
    IMPORT = "import", _("Import")
    SKIP = "skip", _("Skipped")


class Annotation(models.Model):
    """One act of labelling. Rows are added and never revised; `analytics.truth.labels` works out what holds now."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="annotations")
    digest = models.BigIntegerField(help_text="The text's.")
    source_id = models.CharField(_("post"), max_length=500)
    annotator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="annotations"
    )
    queue = models.CharField(_("queue"), max_length=6, choices=Queue)
    round = models.CharField(_("round"), max_length=10, choices=Round)
    sentiment = models.CharField(_("sentiment"), max_length=8, choices=Label, blank=True)
    entities = models.JSONField(_("entities"), null=True, blank=True, help_text="Catalogue ids. Null is not labelled.")
    toward = models.JSONField(_("sentiment toward each"), default=dict, blank=True)
    topic = models.CharField(_("topic"), max_length=200, blank=True)
    note = models.CharField(_("note"), max_length=500, blank=True)
    created = models.DateTimeField(_("time"), auto_now_add=True)

    class Meta:
        verbose_name = _("label")
        verbose_name_plural = _("labels")
        indexes = [
            models.Index(fields=["event", "digest"], name="annotations_by_text"),
            models.Index(fields=["event", "round"], name="annotations_by_round"),
        ]

    def __str__(self) -> str:
        return f"{self.source_id}: {self.sentiment}"


class Claim(models.Model):
    """The text or topic on an annotator's screen, which nobody else is given meanwhile."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="claims", db_index=False)
    annotator = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="claims")
    digest = models.BigIntegerField()
    expires = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "annotator"], name="one_claim_per_annotator")]

    def __str__(self) -> str:
        return f"{self.annotator} until {self.expires}"


class TopicReview(models.Model):
    """The EventSense paper's two checks of a topic. They count for as long as the analysis gives that same topic."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="topic_reviews", db_index=False)
    digest = models.BigIntegerField(help_text="Of the topic's title and keywords.")
    is_informative = models.BooleanField()
    is_pure = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "digest"], name="one_review_per_topic")]

    def __str__(self) -> str:
        return str(self.digest)


def validate_year(time: datetime) -> None:
    if time.year not in PLAUSIBLE_YEARS:
        raise ValidationError(_("Check the year."))


class TrueMoment(models.Model):
    """Something that really happened, which live detection should find. `Happening` explains the keywords."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="true_moments")
    time = models.DateTimeField(_("time"), validators=[validate_year])
    description = models.CharField(_("what happened"), max_length=300)
    required = models.JSONField()
    optional = models.JSONField(default=list, blank=True)
    support = models.PositiveIntegerField(default=0, help_text="How many posts are about it, if known.")

    class Meta:
        ordering = ["time"]

    def __str__(self) -> str:
        return self.description
