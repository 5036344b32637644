from django.contrib import admin
from django.urls import include, path

from eventsense_site import health

admin.autodiscover()

urlpatterns = [
    path("", include("eventsense_site.events.urls")),
    path("", include("eventsense_site.accounts.urls")),
    path("events/<slug:slug>/", include("monitoring.urls")),
    path("events/<slug:slug>/", include("entities.urls")),
    path("events/<slug:slug>/", include("analytics.urls")),
    path("api/", include("eventsense_site.api.urls")),
    path("health", health.health, name="health"),
    path("metrics", health.metrics, name="metrics"),
    path("admin/", admin.site.urls),
]
