from django.urls import include, path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularJSONAPIView

from eventsense_site.api import events, posts, records, reports, results

of_an_event = [
    path("", events.OneEventApi.as_view(), name="api-event"),
    path("catalogue/", events.CatalogueApi.as_view(), name="api-catalogue"),
    path("summary/", results.SummaryApi.as_view(), name="api-summary"),
    path("timeline/", results.TimelineApi.as_view(), name="api-timeline"),
    path("entities/", results.EntitiesApi.as_view(), name="api-entities"),
    path("entities/<int:pk>/", results.EntityApi.as_view(), name="api-entity"),
    path("topics/", results.TopicsApi.as_view(), name="api-topics"),
    path("topics/<int:pk>/", results.TopicApi.as_view(), name="api-topic"),
    path("influencers/", results.InfluencersApi.as_view(), name="api-influencers"),
    path("posts/", posts.PostsApi.as_view(), name="api-posts"),
    path("export.<kind>", results.ExportApi.as_view(), name="api-export"),
    path("report.<extension>", reports.ReportApi.as_view(), name="api-report"),
    path("moments/", records.moments, name="api-moments"),
    path("ratings/", records.ratings, name="api-ratings"),
    path("evaluations/", records.evaluations, name="api-evaluations"),
    path("alerts/", records.alerts, name="api-alerts"),
    path("sources/", records.sources, name="api-sources"),
    path("imports/", records.imports, name="api-imports"),
    path("jobs/", records.jobs, name="api-jobs"),
]

urlpatterns = [
    path("", TemplateView.as_view(template_name="api/reference.html"), name="api-docs"),
    path("schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("events/", events.EventsApi.as_view(), name="api-events"),
    path("events/<slug:slug>/", include(of_an_event)),
]
