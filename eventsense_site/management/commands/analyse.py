from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError

from analytics.exports.folder import export_folder
from analytics.methods import with_settings
from analytics.pipeline import request_refit
from entities.catalogue import check_catalogue, import_catalogue
from eventsense_site.management.base import EventSenseCommand, find_event
from eventsense_site.management.overview import overview_lines
from monitoring.errors import InputError
from monitoring.importing import ReadOptions, check_files, import_files
from monitoring.models import Event
from monitoring.sources.matching import split_keywords


class Command(EventSenseCommand):
    help = "Import posts and a catalogue into an event, creating it if need be, and bring its analysis up to date."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("files", nargs="*", type=Path, metavar="FILE", help="posts, in any known format")
        add("--event", required=True, metavar="SLUG", dest="slug", help="the event's short name")
        add("--catalogue", type=Path, metavar="FILE", help="a table of films, teams or other entities")
        add("--timezone", metavar="ZONE", help="such as Europe/Athens; UTC for a new event")
        add("--languages", metavar="el,en", help="default: those found in the posts")
        add("--keywords", metavar="WORD,...", help="seed keywords for live detection")
        add("--set", action="append", default=[], metavar="KEY=VALUE", dest="changes", help="such as linking=cosine")
        add("--column", action="append", default=[], metavar="FIELD=HEADER", dest="columns", help="such as text=Body")
        add("--date-order", choices=["dmy", "mdy"], help="for dates such as 03/04/2026")
        add("--about", default="", metavar="ID", help="catalogue id of what these files' posts are about")
        add("--refit", action="store_true", help="learn the event's statistics and topics afresh")
        add("--out", type=Path, metavar="DIR", help="export the results there")

    def handle(self, *, files: list[Path], catalogue: Path | None, out: Path | None, **options: Any) -> None:
        event = described_event(**options)
        reading = ReadOptions(_columns(options["columns"]), options["date_order"], options["about"])
        # Everything is checked first, so that bad input changes nothing.
        listed = {entity.key for entity in check_catalogue(catalogue).entities} if catalogue else set()
        if reading.about and reading.about not in listed and (catalogue or not _has_entity(event, reading.about)):
            raise InputError(f"--about: the catalogue has no id “{reading.about}”.")
        check_files(files, reading, event)
        if not (event.pk or files or catalogue):
            raise InputError(
                f"There is no event “{event.slug}” yet. Give a file of posts or a --catalogue to start it."
            )
        if out:
            out.mkdir(parents=True, exist_ok=True)

        event.save(update_fields=["timezone", "languages", "keywords", "methods"] if event.pk else None)
        imports = [import_catalogue(event, catalogue)] if catalogue else []
        for upload in imports + import_files(event, files, reading, self.show_progress):
            self.show(upload.describe())
        if options["refit"]:
            request_refit(event)
        self.analyse(event)
        self.show(overview_lines(event))
        if out:
            export_folder(event, out)
            self.show([f"Exported to {out}"])


def _has_entity(event: Event, key: str) -> bool:
    return bool(event.pk) and event.entities.filter(key=key).exists()


def _columns(choices: list[str]) -> dict[str, str]:
    for choice in choices:
        if "=" not in choice:
            raise InputError(f"--column needs FIELD=HEADER, such as text=Comment, not “{choice}”.")
    return {field.strip().lower(): header for field, header in (choice.split("=", 1) for choice in choices)}


def described_event(
    *, slug: str, timezone: str | None, languages: str | None, keywords: str | None, changes: list[str], **_: Any
) -> Event:
    """The event as the options would have it: checked, but not saved."""
    event = find_event(slug) or Event(slug=slug, name=slug)
    event.timezone = timezone or event.timezone
    if languages is not None:
        event.languages = languages.lower().replace(",", " ").split()
    if keywords is not None:
        event.keywords = list(split_keywords(keywords))
    event.methods = with_settings(event.methods, changes, by_operator=True)
    try:
        event.full_clean()
    except ValidationError as error:
        field, [message, *_others] = next(iter(error.message_dict.items()))
        raise InputError(f"--{'event' if field in ('slug', 'name') else field}: {message}") from None
    return event
