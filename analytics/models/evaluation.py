from django.db import models
from django.utils.translation import gettext_lazy as _

from monitoring.models import Event


class Evaluation(models.Model):
    """The latest scores of an event. They hold no post's text, so a deleted post leaves nothing here."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="evaluation")
    report = models.JSONField()
    basis = models.BigIntegerField(help_text="A digest of the labels and methods that were scored.")
    made = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"Evaluation of {self.event}"


class Improvement(models.Model):
    """One attempt to fit a stage to the event's labels, with what it takes to undo it."""

    class State(models.TextChoices):
        APPLIED = "applied", _("In use")
        NO_BETTER = "no-better", _("No better, so nothing was changed")
        TOO_FEW = "too-few", _("Too few labels: it takes about a hundred from the random sample")
        UNDONE = "undone", _("Undone")

    event = models.ForeignKey(Event, models.CASCADE, related_name="improvements")
    stage = models.CharField(max_length=20)
    state = models.CharField(max_length=10, choices=State)
    before = models.JSONField(null=True, blank=True, help_text="The score on the labels that were kept aside.")
    after = models.JSONField(null=True, blank=True)
    settings = models.JSONField(default=dict, blank=True, help_text="Those that it tuned.")
    previous_settings = models.JSONField(default=dict, blank=True)
    previous_adaptation = models.JSONField(null=True, blank=True)
    learnt_from = models.JSONField(default=list, blank=True, help_text="Wordings that can no longer measure.")
    made = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.stage}: {self.state}"
