"""Ratings from elsewhere: a table with a row for each film, or for each vote."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext_noop

from entities.catalogue import columns as catalogue_columns
from entities.models import Entity, Rating
from monitoring.errors import InputError
from monitoring.models import Event, Import
from monitoring.readers.layouts import names
from monitoring.readers.reasons import UnreadableError
from monitoring.readers.records import Skipped
from monitoring.readers.tables import Row, Table, column_key, open_table
from monitoring.readers.values import BLANKS, LARGEST_COUNT, count, decimal, plain

USUAL_NAMES = {
    "title": catalogue_columns.USUAL_NAMES["title"],
    "id": catalogue_columns.USUAL_NAMES["id"],
    "average": "average_rating, average, avg_rating, mean_rating, imdb_rating, rating, your_rating, score, stars, "
    "μέση βαθμολογία, βαθμολογία",
    "count": "ratings, rating_count, number_of_ratings, num_ratings, votes, num_votes, vote_count, count, ψήφοι",
    "favourites": "favourites, favorites, likes, fans, αγαπημένα",
}
EXPECTED = [name for listing in USUAL_NAMES.values() for name in names(listing)]

NOT_IN_CATALOGUE = gettext_noop("its title is not in the catalogue")
SEVERAL_MATCHES = gettext_noop("several entries of the catalogue have its title")
NOT_A_NUMBER = gettext_noop("it has a value that is not a number")
NO_NUMBERS = gettext_noop("it has no rating")

_STARS = re.compile(r"★*½?")


class _Numbers(NamedTuple):
    average: float | None
    votes: int | None
    favourites: int | None


@dataclass
class Ratings:
    ratings: list[Rating] = field(default_factory=list)  # unsaved
    skipped: list[Skipped] = field(default_factory=list)


def import_ratings(event: Event, path: Path) -> Import:
    upload = Import(event=event, kind=Import.Kind.RATINGS, name=plain(path.name)[:255])
    try:
        with open_table(path, EXPECTED) as table:
            save_ratings(upload, read_ratings(event.entities.all(), table))
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    return upload


def find_columns(table: Table, chosen: Mapping[str, str]) -> dict[str, str]:
    """Column keys by field. `chosen` gives headers by field."""
    found = {name: table.find(*names(listing)) for name, listing in USUAL_NAMES.items()}
    found |= {name: header and table.require(header) for name, header in chosen.items()}
    return {name: key for name, key in found.items() if key}


def read_ratings(entities: Iterable[Entity], table: Table, chosen: Mapping[str, str] | None = None) -> Ratings:
    columns = find_columns(table, chosen or {})
    for needed in (("title", "id"), ("average", "count", "favourites")):
        if columns.keys().isdisjoint(needed):
            raise InputError(f"There is no {needed[0]} column among {table.listing}.")
    finder, result = _Finder(entities), Ratings()
    rows: defaultdict[Entity, list[_Numbers]] = defaultdict(list)
    for row in table.rows():
        if isinstance(row, Skipped):
            result.skipped.append(row)
            continue
        try:
            entity = finder.find(row.get(columns.get("id")), row.get(columns.get("title")), row.get("year"))
            numbers = _numbers(row, columns)
        except UnreadableError as error:
            result.skipped.append(Skipped(error.reason, error.value, row.line))
        else:
            rows[entity].append(numbers)
    if not rows:
        raise InputError(f"It rates nothing in the catalogue. {result.skipped[0] if result.skipped else ''}".strip())
    are_votes = "count" not in columns and any(len(own) > 1 for own in rows.values())
    result.ratings = [_combined(entity, own, are_votes) for entity, own in rows.items()]
    return result


@transaction.atomic
def save_ratings(upload: Import, read: Ratings) -> None:
    """Entities that the file does not rate keep their ratings."""
    upload.event.lock()
    rated = set(Rating.objects.filter(entity__event=upload.event).values_list("entity", flat=True))
    upload.known = sum(rating.entity_id in rated for rating in read.ratings)
    upload.new = len(read.ratings) - upload.known
    Rating.objects.bulk_create(
        read.ratings, update_conflicts=True, unique_fields=["entity"], update_fields=["average", "count", "favourites"]
    )
    for row in read.skipped:
        upload.note_skipped(row)
    upload.state = Import.State.DONE
    upload.drop_file()
    upload.save()


class _Finder:
    def __init__(self, entities: Iterable[Entity]) -> None:
        self._by_key: dict[str, Entity] = {}
        self._by_name: defaultdict[str, set[Entity]] = defaultdict(set)
        for entity in entities:
            self._by_key[entity.key] = entity
            for name in (*entity.titles.values(), *entity.aliases, *entity.added_aliases):
                self._by_name[column_key(name)].add(entity)

    def find(self, key: str, title: str, year: str) -> Entity:
        """The title decides, because an id column may only number the rows. Id and year tell namesakes apart."""
        named = self._by_name.get(column_key(title), set())
        identified = self._by_key.get(key) or (None if named else self._by_key.get(title))
        if identified and (identified in named or not (named or (title and key.isdecimal()))):
            return identified
        if len(named) > 1:
            named = {entity for entity in named if year in entity.properties.values()} or named
        if len(named) != 1:
            raise UnreadableError(SEVERAL_MATCHES if named else NOT_IN_CATALOGUE, title or key)
        return next(iter(named))


def _numbers(row: Row, columns: Mapping[str, str]) -> _Numbers:
    cells = [row.get(columns.get(name)) for name in ("average", "count", "favourites")]
    numbers = _Numbers(_score(cells[0]), count(cells[1]), count(cells[2]))
    for cell, number in zip(cells, numbers, strict=True):
        if number is None and cell.lower() not in BLANKS:
            raise UnreadableError(NOT_A_NUMBER, cell)
    if all(number is None for number in numbers):
        raise UnreadableError(NO_NUMBERS)
    return numbers


def _score(cell: str) -> float | None:
    """From "4.5", "4,5", "4.5/5", "90%" or "★★★★½"."""
    if cell and _STARS.fullmatch(cell):
        return cell.count("★") + cell.count("½") / 2
    score = decimal(cell.partition("/")[0].removesuffix("%"))
    return score if score is not None and abs(score) < LARGEST_COUNT else None


def _combined(entity: Entity, rows: list[_Numbers], are_votes: bool) -> Rating:
    scored = [(row.average, row.votes or 1) for row in rows if row.average is not None]
    weight = sum(votes for _, votes in scored)
    return Rating(
        entity=entity,
        average=round(sum(score * votes for score, votes in scored) / weight, 6) if scored else None,
        count=weight if are_votes else _total(row.votes for row in rows),
        favourites=_total(row.favourites for row in rows),
    )


def _total(numbers: Iterable[int | None]) -> int | None:
    given = [number for number in numbers if number is not None]
    return min(sum(given), LARGEST_COUNT) if given else None
