from dataclasses import fields

from django.db import models
from django.urls import reverse

from entities.linking.base import EntityRecord
from monitoring.models import Event


class Entity(models.Model):
    """A film, person, team, act or keyword. `EntityRecord` explains the fields."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entities", db_index=False)
    key = models.CharField("catalogue id", max_length=200)
    kind = models.CharField(max_length=40, default="film")
    title = models.CharField(max_length=500, help_text="The one that pages show.")
    titles = models.JSONField(default=dict)
    aliases = models.JSONField(default=list, blank=True)
    directors = models.JSONField(default=dict, blank=True)
    cast = models.JSONField(default=dict, blank=True)
    descriptions = models.JSONField(default=dict, blank=True)
    properties = models.JSONField(default=dict, blank=True)
    added_aliases = models.JSONField(default=list, blank=True)
    blocked = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["title"]
        verbose_name_plural = "entities"
        constraints = [models.UniqueConstraint(fields=["event", "key"], name="one_entity_per_catalogue_id")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("entity", args=[self.event.slug, self.pk])

    def as_record(self) -> EntityRecord:
        return EntityRecord(**{field.name: getattr(self, field.name) for field in fields(EntityRecord)})


class Rating(models.Model):
    """What the audience said elsewhere, such as in the festival's app."""

    entity = models.OneToOneField(Entity, models.CASCADE, related_name="rating")
    average = models.FloatField(null=True, blank=True)
    count = models.PositiveIntegerField(null=True, blank=True)
    favourites = models.PositiveIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.entity}: {self.average}"
