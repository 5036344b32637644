from importlib import import_module

from django.apps import AppConfig
from django.conf import settings
from django.contrib.admin.apps import SimpleAdminConfig


class SiteConfig(AppConfig):
    name = "eventsense_site"
    verbose_name = "Accounts"

    def ready(self) -> None:
        # Celery is slow to import, and a command that runs its own jobs has no use for it.
        if settings.CELERY_BROKER_URL:
            import_module("eventsense_site.celery")


class AdminConfig(SimpleAdminConfig):
    """The URLs discover the admin modules, so that commands start without them."""

    default_site = "eventsense_site.accounts.admin_site.MembersAdminSite"
