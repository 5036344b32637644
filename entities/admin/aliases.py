from django.contrib import admin

from entities.models import AliasSuggestion
from monitoring.admin.base import ReadOnlyAdmin


@admin.register(AliasSuggestion)
class AliasSuggestionAdmin(ReadOnlyAdmin):
    list_display = ["phrase", "entity"]
