from django.urls import URLPattern, URLResolver, path

from monitoring.views import jobs, sources

urlpatterns: list[URLPattern | URLResolver] = [
    path("jobs/", jobs.job_status, name="job-status"),
    path("jobs/<int:pk>/cancel/", jobs.cancel_job, name="job-cancel"),
    path("jobs/resume/", jobs.resume_analysis, name="job-resume"),
    path("sources/", sources.sources, name="sources"),
    path("sources/cards/", sources.source_cards, name="source-cards"),
    path("sources/health/", sources.source_health, name="source-health"),
    path("sources/add/<slug:network>/", sources.edit_source, name="source-add"),
    path("sources/<int:pk>/", sources.edit_source, name="source-edit"),
    path("sources/<int:pk>/control/", sources.control_source, name="source-control"),
    path("sources/<int:pk>/search/", sources.search_source, name="source-search"),
]
