from django.contrib import admin

from entities.models import Entity, Mention, Rating
from monitoring.admin.base import ReadOnlyAdmin


@admin.register(Entity)
class EntityAdmin(ReadOnlyAdmin):
    list_display = ["title", "key", "kind", "event"]
    list_filter = ["event", "kind"]
    search_fields = ["title", "key"]


@admin.register(Mention)
class MentionAdmin(ReadOnlyAdmin):
    list_display = ["entity", "text", "score", "reason"]


@admin.register(Rating)
class RatingAdmin(admin.ModelAdmin[Rating]):
    list_display = ["entity", "average", "count", "favourites"]
    list_filter = ["entity__event"]
    autocomplete_fields = ["entity"]
