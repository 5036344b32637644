from django.db import models

from entities.models.catalogue import Entity


class AliasSuggestion(models.Model):
    """A phrase from the event's posts that may mean the entity, for an organiser to accept or block."""

    entity = models.ForeignKey(Entity, models.CASCADE, related_name="alias_suggestions")
    phrase = models.CharField(max_length=100)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.phrase
