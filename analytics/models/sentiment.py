from django.db import models
from django.utils.translation import gettext_lazy as _

from entities.models import Entity
from monitoring.models import Event, Text


class Label(models.TextChoices):
    NEGATIVE = "negative", _("Negative")
    NEUTRAL = "neutral", _("Neutral")
    POSITIVE = "positive", _("Positive")


class Sentiment(models.Model):
    """The classifier's finding for a text as a whole or, with an entity, toward that entity."""

    text = models.ForeignKey(Text, models.CASCADE, related_name="sentiments")
    entity = models.ForeignKey(Entity, models.CASCADE, related_name="sentiments", null=True, blank=True)
    label = models.CharField(max_length=8, choices=Label)
    confidence = models.FloatField(help_text="The label's probability.")

    def __str__(self) -> str:
        return self.label


class Verdict(models.Model):
    """What people decided about a text. It wins over the machine's findings.

    It goes by the text's digest and by catalogue ids, so that it outlives a re-import or a new catalogue.
    """

    event = models.ForeignKey(Event, models.CASCADE, related_name="verdicts", db_index=False)
    digest = models.BigIntegerField()
    sentiment = models.CharField(max_length=8, choices=Label, blank=True)
    entities = models.JSONField(null=True, blank=True, help_text="Catalogue ids. Null leaves the links to the machine.")
    toward = models.JSONField(default=dict, blank=True, help_text="A label per catalogue id.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "digest"], name="one_verdict_per_text")]

    def __str__(self) -> str:
        return self.sentiment or str(self.entities)
