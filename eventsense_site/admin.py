from django.contrib import admin

from eventsense_site.models import Attempt, Invitation, SummaryLink
from monitoring.admin.base import ReadOnlyAdmin

admin.site.register([Invitation, SummaryLink])
admin.site.register(Attempt, ReadOnlyAdmin)
