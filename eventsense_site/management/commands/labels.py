from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from analytics.truth.files import import_labels
from eventsense_site.management.base import EventSenseCommand, existing_event


class Command(EventSenseCommand):
    help = "Import ground truth: a table of id with label, entities, topic, or target and label; or a list of moments."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--event", required=True, metavar="SLUG", dest="slug", help="the event's short name")

    def handle(self, *, file: Path, slug: str, **_: Any) -> None:
        event = existing_event(slug)
        outcome = import_labels(event, file)
        self.analyse(event)
        self.show([outcome])
