import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eventsense_site.settings")

app = Celery("eventsense", include=["monitoring.tasks", "analytics.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
