from django.contrib import admin

from eventsense_site.models import ApiToken, Attempt, Invitation, SummaryLink
from monitoring.admin.base import ReadOnlyAdmin

admin.site.register([ApiToken, Invitation, SummaryLink])
admin.site.register(Attempt, ReadOnlyAdmin)
