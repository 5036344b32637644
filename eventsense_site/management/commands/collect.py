from threading import Event as Signal
from typing import Any

from eventsense_site.management.base import EventSenseCommand
from monitoring.collecting.supervising import run_collectors


class Command(EventSenseCommand):
    help = "Collect from the live sources. `serve` does this too; a second copy stands by for the first."

    def handle(self, **_: Any) -> None:
        run_collectors(Signal())
