import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from monitoring.errors import InputError
from monitoring.jobs.queueing import request_analysis
from monitoring.jobs.running import run_now
from monitoring.locks import try_lock
from monitoring.models import Event

PROGRESS_WIDTH = 70


class EventSenseCommand(BaseCommand):
    """Migrates the database first, and turns bad input into one line without a traceback."""

    requires_system_checks = []  # they would import every view
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }
    migrates_first = True
    _shown_step = ""

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv(argv)
        except (InputError, OSError) as error:
            sys.exit(str(error))
        except ValidationError as error:
            sys.exit(" ".join(error.messages))
        except DatabaseError as error:
            sys.exit(f"The database failed: {str(error).splitlines()[0]}")
        except KeyboardInterrupt:
            sys.exit(130)

    def execute(self, *args: Any, **options: Any) -> str | None:
        if self.migrates_first:
            migrate()
        return super().execute(*args, **options)

    def analyse(self, event: Event) -> None:
        """Bring the event's results up to date, here and now."""
        for job in [*event.jobs.unfinished().filter(kind="import"), *request_analysis(event)]:
            run_now(job, self.show_progress)

    def show(self, lines: Iterable[str]) -> None:
        """Print lines that may quote posts, whose escape codes could otherwise steer the terminal."""
        for line in lines:
            shown = "".join(character if character.isprintable() else " " for character in line)
            self.stdout.write(shown.ljust(PROGRESS_WIDTH) if sys.stderr.isatty() else shown)

    def show_progress(self, step: str, done: int, total: int) -> None:
        """One line per step; a terminal also sees the count rise."""
        if sys.stderr.isatty():
            count = f" {done:,} of {total:,}" if total else ""
            sys.stderr.write(f"{step + count:<{PROGRESS_WIDTH}}\r")
        elif step != self._shown_step:
            sys.stderr.write(f"{step}...\n")
        self._shown_step = step


def migrate() -> None:
    """Several processes may start at once; one migrates while the others wait."""
    while True:
        with try_lock("migrate") as is_ours:
            if is_ours:
                executor = MigrationExecutor(connection)
                if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
                return
        time.sleep(0.2)


def find_event(slug: str) -> Event | None:
    event = Event.objects.filter(slug=slug).first()
    if event and event.is_being_deleted:
        raise InputError(f"“{slug}” is being deleted. `eventsense serve` finishes that, and the name is then free.")
    return event


def existing_event(slug: str) -> Event:
    if event := find_event(slug):
        return event
    known = ", ".join(Event.objects.values_list("slug", flat=True)) or "none"
    raise InputError(f"There is no event “{slug}”. Events: {known}.")


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s, this machine only")
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
