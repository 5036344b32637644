from django.contrib import admin

from analytics.models import Analysis, FactBlock, Sentiment, Topic, TopicFit, TopicMember, Verdict
from monitoring.admin.base import ReadOnlyAdmin


@admin.register(Sentiment)
class SentimentAdmin(ReadOnlyAdmin):
    list_display = ["text", "entity", "label", "confidence"]
    list_select_related = ["text", "entity"]


@admin.register(Topic)
class TopicAdmin(ReadOnlyAdmin):
    list_display = ["title", "event", "hidden", "in_mood"]
    list_filter = ["event"]


@admin.register(FactBlock)
class FactBlockAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "event", "rows"]


admin.site.register([Analysis, TopicFit, TopicMember, Verdict], ReadOnlyAdmin)
