from django.urls import URLPattern, URLResolver, path

from monitoring.views import jobs

urlpatterns: list[URLPattern | URLResolver] = [
    path("jobs/", jobs.job_status, name="job-status"),
    path("jobs/<int:pk>/cancel/", jobs.cancel_job, name="job-cancel"),
    path("jobs/resume/", jobs.resume_analysis, name="job-resume"),
]
