from django.db import models
from django.urls import reverse

from monitoring.models import Event, Text


class Topic(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="topics")
    title = models.CharField(max_length=300)
    keywords = models.JSONField(default=list)
    hidden = models.BooleanField(default=False)
    in_mood = models.BooleanField(default=True, help_text="Whether its posts count toward the event's mood.")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("topic", args=[self.event.slug, self.pk])


class TopicMember(models.Model):
    text = models.OneToOneField(Text, models.CASCADE, related_name="topic_member", primary_key=True)
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="members")
    score = models.FloatField(help_text="How typical the text is of the topic.")

    def __str__(self) -> str:
        return f"{self.text} in {self.topic}"
