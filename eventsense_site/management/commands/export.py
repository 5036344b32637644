from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from analytics.exports.folder import export_folder
from eventsense_site.management.base import EventSenseCommand, existing_event


class Command(EventSenseCommand):
    help = "Write an event's posts.jsonl, windows.jsonl and summary.json to a folder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the event's short name")
        parser.add_argument("--out", type=Path, required=True, metavar="DIR")

    def handle(self, *, slug: str, out: Path, **_: Any) -> None:
        event = existing_event(slug)
        self.analyse(event)
        export_folder(event, out)
        self.stdout.write(f"Exported to {out}")
