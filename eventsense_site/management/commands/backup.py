from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from eventsense_site.backups import back_up
from eventsense_site.management.base import EventSenseCommand
from monitoring.errors import InputError


class Command(EventSenseCommand):
    help = "Copy the whole installation into one file, while it runs. The file holds the secret key: keep it private."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **_: Any) -> None:
        if file.is_dir() or not file.parent.is_dir():
            raise InputError(f"{file}: Name a file in a folder that exists, such as eventsense.zip.")
        back_up(file)
        self.stdout.write(f"Backed up to {file}")
