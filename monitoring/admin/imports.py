from django.contrib import admin

from monitoring.admin.base import ReadOnlyAdmin
from monitoring.models import Import, ImportedPost


@admin.register(Import)
class ImportAdmin(ReadOnlyAdmin):
    list_display = ["name", "event", "kind", "state", "new", "known", "skipped", "created"]
    list_filter = ["event", "kind", "state"]
    exclude = ["file"]


@admin.register(ImportedPost)
class ImportedPostAdmin(ReadOnlyAdmin):
    list_display = ["post", "upload"]
