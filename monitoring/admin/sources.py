from django.contrib import admin

from monitoring.admin.base import ReadOnlyAdmin
from monitoring.models import Gap, KeywordPair, Like, Sighting, Source


@admin.register(Source)
class SourceAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "event", "state", "heard", "collected", "fault"]
    list_filter = ["event", "network", "state"]
    exclude = ["encrypted_token"]


admin.site.register([Gap, KeywordPair, Like, Sighting], ReadOnlyAdmin)
