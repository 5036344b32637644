from django.contrib import admin

from analytics.models import Checkpoint, Detection, Moment, MomentMark, Window
from monitoring.admin.base import ReadOnlyAdmin


@admin.register(Window)
class WindowAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "event", "posts"]
    list_filter = ["event"]


@admin.register(Moment)
class MomentAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "event", "time", "status", "size"]
    list_filter = ["event", "status"]


@admin.register(MomentMark)
class MomentMarkAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "event", "time", "is_announced", "is_approved", "label"]
    list_filter = ["event"]


admin.site.register([Checkpoint, Detection], ReadOnlyAdmin)
