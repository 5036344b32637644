from collections.abc import Sequence
from typing import Any, Self

from django.db import models
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from monitoring.deleting import texts_leaving
from monitoring.models import Event, Text

UNTITLED = "…"


class TopicQuerySet(models.QuerySet["Topic"]):
    def current(self) -> Self:
        """Without those that live on only so that their addresses keep working."""
        return self.filter(merged_into=None)


class Topic(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="topics")
    title = models.CharField(_("title"), max_length=300, default=UNTITLED)
    keywords = models.JSONField(default=list, blank=True)
    hidden = models.BooleanField(default=False)
    in_mood = models.BooleanField(default=True, help_text="Whether its posts count toward the event's mood.")
    renamed = models.BooleanField(default=False, help_text="Staff wrote the title.")
    edited = models.BooleanField(default=False, help_text="Staff changed it, so it keeps its texts at every refit.")
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, related_name="parts", null=True, blank=True, help_text="Never itself merged."
    )
    quoted = models.ForeignKey(
        Text, models.SET_NULL, related_name="+", null=True, blank=True, help_text="Whose words the title uses."
    )
    described_from = models.PositiveIntegerField(
        default=0, help_text="How many texts the title and keywords were chosen from; 0 when they are due."
    )

    objects = TopicQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("topic", args=[self.event.slug, self.shown_id])

    @property
    def shown_id(self) -> int:
        return self.merged_into_id or self.pk


class TopicMember(models.Model):
    text = models.OneToOneField(Text, models.CASCADE, related_name="topic_member", primary_key=True)
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="members", db_index=False)
    found_in = models.ForeignKey(Topic, models.CASCADE, related_name="finds", help_text="Its topic before any merge.")
    score = models.FloatField(help_text="How typical the text is of the topic.")

    class Meta:
        indexes = [models.Index(fields=["topic", "-score"], name="typical_texts_first")]

    def __str__(self) -> str:
        return f"{self.text} in {self.topic}"


class TopicFit(models.Model):
    """What the topic method froze at the last refit, and the topics that it has started since."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="topic_fit")
    memory = models.BinaryField(help_text="The method's arrays, as a .npz file.")
    topic_ids = models.JSONField(default=list, help_text="The topic for each of the method's numbers.")
    finished = models.BooleanField(default=False, help_text="Whether the refit has reached every text.")

    def __str__(self) -> str:
        return f"Topics of {self.event}"


@receiver(texts_leaving)
def stop_quoting(ids: Sequence[int], **kwargs: Any) -> None:
    """A deleted post leaves the titles at once. The next analysis describes its topic from the posts that remain."""
    Topic.objects.filter(quoted__in=ids, renamed=False).update(title=UNTITLED)
    Topic.objects.filter(quoted__in=ids).update(keywords=[], described_from=0)
    Topic.objects.filter(members__in=ids).update(described_from=0)
