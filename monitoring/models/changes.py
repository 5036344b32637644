from collections.abc import Iterable

from django.db import models

from monitoring.models.events import Event

LONGEST_GAP = 1000


class Change(models.Model):
    """A range whose summaries are out of date.

    Writers add rows in the transaction that makes the change. The analysis deletes those it has dealt with.
    """

    class Subject(models.TextChoices):
        POSTS = "posts"  # ids
        TEXTS = "texts"  # ids
        PERIOD = "period"  # seconds since 1970 in which posts were added or removed, for live detection

    event = models.ForeignKey(Event, models.CASCADE, related_name="changes")
    subject = models.CharField(max_length=6, choices=Subject)
    first = models.BigIntegerField()
    last = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.subject} {self.first} to {self.last}"

    @classmethod
    def note(cls, event: Event, subject: Subject, values: Iterable[int]) -> None:
        """Record `values` as ranges, joining near neighbours."""
        changes: list[Change] = []
        for value in sorted(values):
            if changes and value - changes[-1].last <= LONGEST_GAP:
                changes[-1].last = value
            else:
                changes.append(cls(event=event, subject=subject, first=value, last=value))
        Change.objects.bulk_create(changes)
