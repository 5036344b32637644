from django.db import models

from monitoring.models import Change, Event


class Analysis(models.Model):
    """What an event's stored results were made with."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="analysis")
    signatures = models.JSONField(default=dict, help_text="Each stage's method and parameters.")
    fitted_texts = models.PositiveIntegerField(default=0, help_text="How many texts there were at the last refit.")
    fitted_up_to = models.BigIntegerField(default=0, help_text="The highest text id at the last refit.")
    refit_requested = models.BooleanField(default=False)
    adaptation = models.JSONField(default=dict, blank=True, help_text="What each stage learnt from the event's labels.")
    updated = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "analyses"

    def __str__(self) -> str:
        return f"Analysis of {self.event}"


class FactBlock(models.Model):
    """The rollup: a run of posts or texts as packed columns of numbers. See `analytics.facts`."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="fact_blocks", db_index=False)
    subject = models.CharField(max_length=6, choices=Change.Subject)
    number = models.BigIntegerField()
    rows = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "subject", "number"], name="one_row_per_block")]

    def __str__(self) -> str:
        return f"{self.subject} block {self.number}"
