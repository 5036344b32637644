from django.contrib import admin
from django.urls import include, path

admin.autodiscover()

urlpatterns = [
    path("", include("eventsense_site.events.urls")),
    path("", include("eventsense_site.accounts.urls")),
    path("events/<slug:slug>/", include("monitoring.urls")),
    path("events/<slug:slug>/", include("entities.urls")),
    path("events/<slug:slug>/", include("analytics.urls")),
    path("admin/", admin.site.urls),
]
