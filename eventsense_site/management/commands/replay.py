from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from analytics.detection.replaying import play
from entities.catalogue import check_catalogue, import_catalogue
from eventsense_site.management.base import EventSenseCommand
from eventsense_site.management.commands.analyse import described_event
from monitoring.errors import InputError
from monitoring.importing import check_files
from monitoring.jobs.progress import Progress
from monitoring.readers.posts import read_posts
from monitoring.readers.records import ClosedAccount, Deletion, PostRecord, Skipped
from monitoring.storing import store

SLOWEST, FASTEST = 0.01, 1e9


class Command(EventSenseCommand):
    help = "Play a file of posts into an event as if they were arriving live. Watch it on the event's Live page."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path, metavar="FILE", help="posts, in any known format and any order")
        add("--event", required=True, metavar="SLUG", dest="slug", help="the event's short name; created if need be")
        add("--speed", type=float, default=60, metavar="N", help="times real time; default: %(default)s")
        add("--catalogue", type=Path, metavar="FILE", help="a table of films, teams or other entities")
        add("--timezone", metavar="ZONE", help="such as Europe/Athens; UTC for a new event")
        add("--languages", metavar="el,en", help="default: those found in the posts")
        add("--keywords", metavar="WORD,...", help="keep only posts with these, or with the pairs that detection adds")
        add("--set", action="append", default=[], metavar="KEY=VALUE", dest="changes", help="such as live=tldf")

    def handle(self, *, file: Path, speed: float, catalogue: Path | None, **options: Any) -> None:
        if not speed >= SLOWEST:
            raise InputError(f"--speed must be at least {SLOWEST}.")
        event = described_event(**options)
        if catalogue:
            check_catalogue(catalogue)
        [(reading, _)] = check_files([file], None, event)
        items = list(read_posts(file, reading))
        posts = sorted((item for item in items if isinstance(item, PostRecord)), key=lambda post: post.time)

        event.save(update_fields=["timezone", "languages", "keywords", "methods"] if event.pk else None)
        if catalogue:
            self.show(import_catalogue(event, catalogue).describe())
        kept = play(event, posts, min(speed, FASTEST), Progress(listener=self.show_progress), len(posts))
        # Deletions carry no time.
        store(event, (item for item in items if isinstance(item, Deletion | ClosedAccount)))
        self.analyse(event)
        skipped = sum(isinstance(item, Skipped) for item in items)
        self.show(
            f"{moment.time.astimezone(event.zone):%Y-%m-%d %H:%M:%S}  {moment}"
            for moment in event.moments.news().order_by("time")
        )
        self.show([f"Replayed {kept:,} of {len(posts):,} posts." + (f" Rows skipped: {skipped:,}." if skipped else "")])
