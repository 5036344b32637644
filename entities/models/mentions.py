from django.db import models

from entities.models.catalogue import Entity
from monitoring.models import Text


class Mention(models.Model):
    """The linker's finding that a text means an entity."""

    text = models.ForeignKey(Text, models.CASCADE, related_name="mentions", db_index=False)
    entity = models.ForeignKey(Entity, models.CASCADE, related_name="mentions")
    spans = models.JSONField(default=list, blank=True, help_text="Character ranges, as [start, end] pairs.")
    score = models.FloatField()
    reason = models.CharField(max_length=200)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["text", "entity"], name="one_mention_per_text_and_entity")]

    def __str__(self) -> str:
        return f"{self.entity} ({self.reason})"
