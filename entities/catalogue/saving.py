"""Make an event's entities those of a catalogue."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_noop

from entities.catalogue.columns import EXPECTED, without_private_columns
from entities.catalogue.reading import Catalogue, read_catalogue, shown_title
from entities.linking.base import EntityRecord
from entities.models import Entity
from monitoring.bulk import batched
from monitoring.errors import InputError
from monitoring.jobs.queueing import request_analysis
from monitoring.models import Event, Import, Stale
from monitoring.readers.tables import open_table
from monitoring.readers.values import plain

CHANGED = gettext_noop("Entries changed")
REMOVED = gettext_noop("Entries removed")
KEPT = gettext_noop("Earlier entries that are not in this file, and were kept")

_FROM_THE_FILE = ("kind", "titles", "aliases", "directors", "cast", "descriptions", "properties")


@dataclass(frozen=True)
class Difference:
    """Between an event's entities and a catalogue."""

    new: list[Entity]
    changed: list[Entity]
    absent: list[Entity]


def check_catalogue(path: Path) -> Catalogue:
    """Read a catalogue, or raise InputError. It changes nothing."""
    try:
        if not path.is_file():
            raise InputError("There is no such file.")
        with open_table(path, EXPECTED) as table:
            return read_catalogue(without_private_columns(table))
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None


def import_catalogue(event: Event, path: Path) -> Import:
    """Make the event's catalogue that of the file. The result can `describe()` itself."""
    upload = Import(event=event, kind=Import.Kind.CATALOGUE, name=plain(path.name)[:255])
    save_catalogue(upload, check_catalogue(path), removes_absent=True)
    return upload


def compare(event: Event, records: Sequence[EntityRecord]) -> Difference:
    """The entities in the result have their new values, unsaved. What organisers added to them stays."""
    stored = {entity.key: entity for entity in event.entities.all()}
    new, changed = [], []
    for record in records:
        values: dict[str, Any] = {name: getattr(record, name) for name in _FROM_THE_FILE}
        values["title"] = shown_title(record)
        if (entity := stored.pop(record.key, None)) is None:
            new.append(Entity(event=event, key=record.key, **values))
        elif any(getattr(entity, name) != value for name, value in values.items()):
            for name, value in values.items():
                setattr(entity, name, value)
            changed.append(entity)
    return Difference(new, changed, list(stored.values()))


@transaction.atomic
def save_catalogue(upload: Import, catalogue: Catalogue, *, removes_absent: bool) -> None:
    event = upload.event
    event.lock()
    difference = compare(event, catalogue.entities)
    removed = difference.absent if removes_absent else []
    for batch in batched(removed, 1000):
        Entity.objects.filter(pk__in=[entity.pk for entity in batch]).delete()
    Entity.objects.bulk_create(difference.new, batch_size=1000)
    Entity.objects.bulk_update(difference.changed, ["title", *_FROM_THE_FILE], batch_size=100)

    upload.new, upload.known = len(difference.new), len(catalogue.entities) - len(difference.new)
    for row in catalogue.skipped:
        upload.note_skipped(row)
    upload.note_remark(CHANGED, len(difference.changed))
    upload.note_remark(REMOVED if removes_absent else KEPT, len(difference.absent))
    upload.state = Import.State.DONE
    upload.drop_file()
    has_changes = difference.new or difference.changed or removed
    if has_changes or upload.pk:
        upload.save()
    if has_changes:
        event.texts.mark_stale(event, Stale.LINKS | Stale.SENTIMENT if removed else Stale.LINKS)
        request_analysis(event)
