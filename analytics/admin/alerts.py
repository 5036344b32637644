from django.contrib import admin

from analytics.models import Alert, AlertRules, Delivery
from monitoring.admin.base import ReadOnlyAdmin


@admin.register(Alert)
class AlertAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "event", "created", "handled"]
    list_filter = ["event", "kind"]


@admin.register(AlertRules)
class AlertRulesAdmin(ReadOnlyAdmin):
    exclude = ["encrypted_webhook"]


@admin.register(Delivery)
class DeliveryAdmin(ReadOnlyAdmin):
    list_display = ["alert", "channel", "state", "time", "fault"]
