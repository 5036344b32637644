from argparse import ArgumentParser
from typing import Any

from analytics.evaluation.improving import improve_stages
from eventsense_site.management.base import EventSenseCommand, existing_event
from monitoring.jobs.progress import Progress


class Command(EventSenseCommand):
    help = "Fit linking and sentiment to the event's labels, where that scores better. The Accuracy page can undo it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the event's short name")

    def handle(self, *, slug: str, **_: Any) -> None:
        event = existing_event(slug)
        attempts = improve_stages(event, Progress(listener=self.show_progress))
        self.analyse(event)
        for attempt in attempts:
            self.show([f"{attempt.stage}: {attempt.get_state_display()}."])
            if attempt.before and attempt.after:
                before, after = attempt.before["value"], attempt.after["value"]
                self.show([f"  F1 on {attempt.after['n']:,} posts kept aside: {before:.3f} before, {after:.3f} after"])
