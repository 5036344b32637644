from typing import Self

from django.db import models
from django.utils import timezone

from monitoring.models.events import Event


class KeywordPairQuerySet(models.QuerySet["KeywordPair"]):
    def active(self) -> Self:
        return self.filter(expires__gt=timezone.now())


class KeywordPair(models.Model):
    """Two folded words from live detection. Sources also collect posts that hold both, until the next window closes."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="keyword_pairs")
    first = models.TextField()
    second = models.TextField()
    expires = models.DateTimeField(help_text="In case no further window closes.")

    objects = KeywordPairQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.first} {self.second}"
