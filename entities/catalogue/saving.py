"""Make an event's entities those of a catalogue."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_noop

from entities.catalogue.columns import EXPECTED, without_private_columns
from entities.catalogue.pairing import pair_up
from entities.catalogue.reading import Catalogue, keys_for, read_catalogue, shown_title
from entities.linking.base import EntityRecord
from entities.models import Entity
from entities.signals import keys_changed
from monitoring.bulk import update_rows
from monitoring.errors import InputError
from monitoring.jobs.queueing import request_analysis
from monitoring.models import Event, Import, Stale, Text
from monitoring.readers.tables import open_table
from monitoring.readers.values import plain

CHANGED = gettext_noop("Entries changed")
REMOVED = gettext_noop("Entries removed")
KEPT = gettext_noop("Earlier entries that are not in this file, and were kept")

_FROM_THE_FILE = ("key", "kind", "titles", "aliases", "directors", "cast", "descriptions", "properties")


@dataclass(frozen=True)
class Difference:
    """Between an event's entities and a catalogue."""

    new: list[Entity]
    changed: list[Entity]
    absent: list[Entity]
    moved: dict[str, str]  # the new catalogue id, by the old


def check_catalogue(path: Path, name: str = "") -> Catalogue:
    """Read a catalogue, or raise InputError. It changes nothing."""
    try:
        if not path.is_file():
            raise InputError("There is no such file.")
        with open_table(path, EXPECTED) as table:
            return read_catalogue(without_private_columns(table))
    except InputError as error:
        raise InputError(f"{name or path.name}: {error}") from None


def import_catalogue(event: Event, path: Path, name: str = "") -> Import:
    """Make the event's catalogue that of the file. The result can `describe()` itself."""
    upload = Import(event=event, kind=Import.Kind.CATALOGUE, name=plain(name or path.name)[:255])
    save_catalogue(upload, check_catalogue(path, name), removes_absent=True)
    return upload


def compare(event: Event, records: Sequence[EntityRecord]) -> Difference:
    """The entities in the result have their new values, unsaved. What organisers added to them stays."""
    stored = {entity.key: entity for entity in event.entities.all()}
    earlier_keys = pair_up([entity.as_record() for entity in stored.values()], records)
    moved = {earlier: key for key, earlier in earlier_keys.items() if earlier != key}
    new, changed = [], []
    for record in records:
        values: dict[str, Any] = {name: getattr(record, name) for name in _FROM_THE_FILE}
        values["title"] = shown_title(record)
        if (entity := stored.pop(earlier_keys.get(record.key, ""), None)) is None:
            new.append(Entity(event=event, **values))
        elif any(getattr(entity, name) != value for name, value in values.items()):
            for name, value in values.items():
                setattr(entity, name, value)
            changed.append(entity)
    taken = {*stored, *(record.key for record in records)}
    for key in stored.keys() & earlier_keys.keys():  # an absent entry whose id has gone to another
        moved[key] = next(free for free in keys_for(stored[key].title) if free not in taken)
        taken.add(moved[key])
    return Difference(new, changed, list(stored.values()), moved)


@transaction.atomic
def save_catalogue(upload: Import, catalogue: Catalogue, *, removes_absent: bool) -> None:
    event = upload.event
    event.lock()
    difference = compare(event, catalogue.entities)
    if difference.moved:
        _move_keys(event, difference.moved)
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


def _move_keys(event: Event, keys: dict[str, str]) -> None:
    """Whatever goes by catalogue id follows its entry."""
    entities = [(keys[key], pk) for key, pk in event.entities.values_list("key", "pk") if key in keys]
    # In two steps, since entries may swap ids. No id from a file starts with a space.
    update_rows(Entity, ["key"], ((f" {pk}", pk) for _, pk in entities))
    update_rows(Entity, ["key"], entities)
    marked = event.texts.exclude(about="").values_list("about", "pk")
    update_rows(Text, ["about"], [(keys[about], pk) for about, pk in marked if about in keys])
    keys_changed.send(Entity, event=event, keys=keys)
