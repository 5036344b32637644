from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.db import connection

from eventsense_site.celery import app
from eventsense_site.management.base import EventSenseCommand
from monitoring.errors import InputError


class Command(EventSenseCommand):
    help = "Run one Celery worker, which does one task at a time. Start as many as you like."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", choices=settings.QUEUES, help="default: all of them")

    def handle(self, *, queue: str | None, **_: Any) -> None:
        if not settings.CELERY_BROKER_URL:
            raise InputError("A worker needs CELERY_BROKER_URL. Without a broker, `eventsense serve` does the work.")
        connection.close()
        queues = queue or ",".join(settings.QUEUES)
        quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        app.worker_main(["--quiet", "worker", "--pool=solo", f"--queues={queues}", *quiet])
