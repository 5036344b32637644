from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from eventsense_site import environment
from eventsense_site.backups import restore
from eventsense_site.management.base import EventSenseCommand, migrate


class Command(EventSenseCommand):
    help = "Fill an installation that has no events from a backup, whichever database that came from."
    migrates_first = False  # the rows may be of an earlier version

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **_: Any) -> None:
        secret_key = restore(file)
        migrate()
        self.stdout.write(f"Restored {file}")
        if secret_key != settings.SECRET_KEY:
            settings.SECRET_KEY_FILE.touch(0o600)
            settings.SECRET_KEY_FILE.write_text(secret_key)
            if environment.text("EVENTSENSE_SECRET_KEY"):
                self.stdout.write(
                    f"To use the stored tokens, set EVENTSENSE_SECRET_KEY from {settings.SECRET_KEY_FILE}."
                )
            self.stdout.write("Restart any EventSense process that is running here.")
