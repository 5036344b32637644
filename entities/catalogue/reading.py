"""A table's rows as entities."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import NamedTuple

from django.utils.text import slugify
from django.utils.translation import gettext_noop

from entities.catalogue.columns import IGNORED, PROPERTY, STATUS, find_uses
from entities.linking.base import EntityRecord
from monitoring.errors import InputError
from monitoring.readers.cell_ids import is_float
from monitoring.readers.records import Skipped
from monitoring.readers.tables import Row, Table
from monitoring.readers.values import BLANKS
from monitoring.text.cleaning import fold

MAX_ENTITIES = 50_000
SELECTED = "selected"

NO_TITLE = gettext_noop("it has no title")
REPEATED = gettext_noop("it repeats an earlier row")
SAME_ID = gettext_noop("an earlier row has the same id")
NOT_SELECTED = gettext_noop("it was not selected")

_KINDS = {"movie": "film", "tv movie": "film", "tvmovie": "film", "short": "film", "ταινια": "film"} | dict.fromkeys(
    ("tv series", "tvseries", "tv mini series", "tvminiseries"), "series"
)
_KEY_WIDTH, _KIND_WIDTH, _TITLE_WIDTH = 190, 40, 500


@dataclass
class Catalogue:
    entities: list[EntityRecord] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


class Work(NamedTuple):
    """A programme has a row for each screening of a film; a remake has another director or year."""

    kind: str
    title: str
    directors: frozenset[str]
    years: frozenset[str]


def read_catalogue(
    table: Table, chosen: Mapping[str, str] | None = None, statuses: Collection[str] = (SELECTED,)
) -> Catalogue:
    """`statuses` are those of FilmFreeway's submissions that count as being in the programme."""
    uses = find_uses(table, chosen or {})
    if not any(use.startswith(("title", "original_title")) for use in uses.values()):
        raise InputError(f"There is no title column among {table.listing}. Name one of them “title”.")
    status, wanted = table.find(STATUS), set(map(fold, statuses))
    found: dict[str, EntityRecord] = {}
    skipped = []
    for row in table.rows():
        if isinstance(row, Skipped):
            skipped.append(row)
        elif status and fold(row.get(status)) not in wanted:
            skipped.append(Skipped(NOT_SELECTED, row.get(status)[:80], row.line))
        elif reason := _add(_entity(row, uses, table.headers), found):
            skipped.append(Skipped(reason, line=row.line))
        if len(found) + len(skipped) > MAX_ENTITIES:
            raise InputError(f"A catalogue may have {MAX_ENTITIES:,} rows at most.")
    if not found:
        raise InputError(f"It holds no titles. {skipped[0]}" if skipped else "It holds no titles.")
    return Catalogue(list(found.values()), skipped)


def shown_title(entity: EntityRecord) -> str:
    return entity.titles.get("") or entity.titles.get("en") or next(iter(entity.titles.values()))


def work_of(entity: EntityRecord) -> Work:
    years = (value for name, value in entity.properties.items() if fold(name) in ("year", "ετοσ"))
    directors = map(fold, chain(*entity.directors.values()))
    return Work(entity.kind, fold(shown_title(entity)), frozenset(directors), frozenset(years))


def keys_for(title: str) -> Iterator[str]:
    """Ids for an entry without one, to take the first that is free."""
    slug = slugify(fold(title), allow_unicode=True)[:_KEY_WIDTH] or title[:_KEY_WIDTH]
    return (slug if number == 1 else f"{slug}-{number}" for number in count(1))


def _add(entity: EntityRecord, found: dict[str, EntityRecord]) -> str | None:
    """Returns the reason why not, if it cannot be added."""
    if not entity.titles:
        return NO_TITLE
    if entity.key in found:
        return REPEATED if found[entity.key] == entity else SAME_ID
    key = entity.key
    if not key:
        for key in keys_for(shown_title(entity)):
            if key not in found:
                break
            if work_of(found[key]) == work_of(entity):
                return REPEATED
    found[key] = replace(entity, key=key)
    return None


def _entity(row: Row, uses: Mapping[str, str], headers: Mapping[str, str]) -> EntityRecord:
    cells: defaultdict[str, dict[str, str]] = defaultdict(dict)  # by field, then by language
    properties, aliases = {}, []
    for key, use in sorted(uses.items(), key=lambda each: each[1]):
        name, _, language = use.partition(":")
        cell = row.get(key)
        if not cell or use == IGNORED or (name != "title" and cell.lower() in BLANKS):
            continue
        if use == PROPERTY:
            properties[headers[key]] = cell
        elif name == "aliases":
            aliases += _listed(cell)
        else:
            cells[name].setdefault(language, cell)
    titles = {language: _one_line(title)[:_TITLE_WIDTH] for language, title in cells["title"].items()}
    if original := _one_line(cells["original_title"].get("", ""))[:_TITLE_WIDTH]:
        titles = titles or {"": original}
        aliases += [] if original in titles.values() else [original]
    stated_id, kind = _one_line(cells["id"].get("", "")), fold(_one_line(cells["kind"].get("", "film"))).rstrip(".")
    return EntityRecord(
        key="" if is_float(stated_id) else stated_id[:_KEY_WIDTH],
        titles=titles,
        kind=_KINDS.get(kind, kind)[:_KIND_WIDTH],
        aliases=list(dict.fromkeys(aliases)),
        directors={language: _listed(cell) for language, cell in cells["director"].items()},
        cast={language: _listed(cell) for language, cell in cells["cast"].items()},
        descriptions=cells["description"],
        properties=properties,
    )


def _one_line(cell: str) -> str:
    return " ".join(cell.split())


def _listed(cell: str) -> list[str]:
    parts = re.split(r"[;\n]" if ";" in cell else r"[,\n]", cell)
    return [name for name in map(_one_line, parts) if name]
