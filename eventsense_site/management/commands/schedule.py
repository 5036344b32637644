from threading import Event as Signal
from typing import Any

from eventsense_site.management.base import EventSenseCommand
from monitoring.jobs.loops import schedule


class Command(EventSenseCommand):
    help = "Run the scheduler alone: it closes live windows on the clock and restarts interrupted jobs."

    def handle(self, **_: Any) -> None:
        schedule(Signal())
