from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from monitoring.admin.base import ReadOnlyAdmin
from monitoring.jobs.queueing import request_analysis
from monitoring.models import AccountMark, Author, Change, Event, Job, Membership, Post, Text, Tombstone


class MembershipInline(admin.TabularInline[Membership, Event]):
    model = Membership
    extra = 0


@admin.register(Event)
class EventAdmin(admin.ModelAdmin[Event]):
    list_display = ["name", "slug", "timezone", "created"]
    readonly_fields = ["methods", "keywords", "languages"]  # the settings page checks these
    prepopulated_fields = {"slug": ["name"]}
    inlines = [MembershipInline]
    view_on_site = False

    def save_model(self, request: HttpRequest, obj: Event, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data if change else None)
        request_analysis(obj)

    def has_delete_permission(self, request: HttpRequest, obj: Event | None = None) -> bool:
        return False  # the settings page does it, in the background


@admin.register(Membership)
class MembershipAdmin(admin.ModelAdmin[Membership]):
    list_display = ["user", "event", "role"]
    list_filter = ["event", "role"]


@admin.register(AccountMark)
class AccountMarkAdmin(admin.ModelAdmin[AccountMark]):
    list_display = ["folded_handle", "kind", "event"]
    list_filter = ["event", "kind"]


@admin.register(Post)
class PostAdmin(ReadOnlyAdmin):
    list_display = ["source_id", "time", "author", "text", "is_repost"]
    list_select_related = ["author", "text"]
    list_filter = ["event"]
    search_fields = ["source_id__exact"]


@admin.register(Text)
class TextAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "language", "stale", "fault"]
    list_filter = ["event"]


@admin.register(Author)
class AuthorAdmin(ReadOnlyAdmin):
    list_display = ["handle", "name", "network", "followers"]
    list_filter = ["event"]
    search_fields = ["handle"]


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "event", "state", "step", "created", "finished", "error"]
    list_filter = ["state", "kind", "event"]
    ordering = ["-id"]


admin.site.register([Change, Tombstone], ReadOnlyAdmin)
