"""A table of labels, read whole before anything is saved."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from analytics.models import Label, Queue
from analytics.truth.labels import Labels
from monitoring.errors import InputError
from monitoring.readers.cell_ids import bare_id, is_float
from monitoring.readers.records import Skipped
from monitoring.readers.tables import Row, Table
from monitoring.spreadsheets import as_written
from monitoring.text.cleaning import fold

MAX_ROWS = 200_000
NOT_LABELLED = "?"  # in the entities column, where an empty cell says that there are none

COLUMNS = {
    "id": ("id", "post id", "tweet id", "status id", "uri"),
    "network": ("network",),
    "label": ("label", "sentiment"),
    "entities": ("entities", "entity", "films"),
    "target": ("target",),
    "topic": ("topic",),
    "queue": ("queue",),
    "note": ("note",),
}
_SPELLINGS = {
    Label.NEGATIVE: "negative neg αρνητικο αρνητικη αρνητικοσ",
    Label.NEUTRAL: "neutral neu ουδετερο ουδετερη ουδετεροσ",
    Label.POSITIVE: "positive pos θετικο θετικη θετικοσ",
}
_LABELS = {spelling: label.value for label, spellings in _SPELLINGS.items() for spelling in spellings.split()}


@dataclass
class Entry:
    """All that a file says of one post."""

    source_id: str
    network: str
    queue: str
    labels: Labels
    note: str


def read_entries(table: Table, titles: Mapping[str, str]) -> list[Entry]:
    """`titles` are the catalogue's, by id. A file may name an entity by either."""
    columns = {name: key for name, headers in COLUMNS.items() if (key := table.find(*headers))}
    if "id" not in columns or not columns.keys() & {"label", "entities", "topic"}:
        raise InputError(
            _("A file of labels needs the column id, and label, entities or topic. This one has: %(columns)s.")
            % {"columns": table.listing}
        )
    catalogue = _Catalogue(titles)
    entries: dict[tuple[str, str], Entry] = {}
    for row in _whole_rows(table):
        cells = {name: as_written(row.get(key)) for name, key in columns.items()}
        try:
            entry = _entry(cells, catalogue)
            earlier = entries.setdefault((entry.source_id, entry.network), entry)
            earlier.labels = _joined(earlier.labels, entry.labels)
        except InputError as error:
            raise InputError(_("Line %(line)s: %(problem)s") % {"line": row.line, "problem": error}) from None
    return [entry for entry in entries.values() if entry.labels]


class _Catalogue:
    def __init__(self, titles: Mapping[str, str]) -> None:
        self._titles = titles
        self._by_name: dict[str, set[str]] = {}
        for key, title in titles.items():
            for name in (key, title):
                self._by_name.setdefault(fold(name), set()).add(key)

    def key(self, name: str) -> str:
        keys = {name} if name in self._titles else self._by_name.get(fold(name), set())
        if len(keys) == 1:
            return next(iter(keys))
        if keys:
            raise InputError(_("several entries are called “%(name)s”. Use its catalogue id.") % {"name": name[:80]})
        raise InputError(_("“%(name)s” is not in the catalogue.") % {"name": name[:80]})

    def keys(self, cell: str) -> tuple[str, ...]:
        is_one_title = fold(cell) in self._by_name
        names = [cell] if is_one_title else cell.split(";" if ";" in cell else ",")
        return tuple(sorted({self.key(name.strip()) for name in names if name.strip()}))


def _whole_rows(table: Table) -> Iterator[Row]:
    for count, row in enumerate(table.rows(), start=1):
        if count > MAX_ROWS:
            raise InputError(_("A file of labels may have up to %(limit)s rows.") % {"limit": f"{MAX_ROWS:,}"})
        if isinstance(row, Skipped):
            raise InputError(_("Line %(line)s: %(problem)s") % {"line": row.line, "problem": f"{_(row.reason)}."})
        yield row


def _entry(cells: Mapping[str, str], catalogue: _Catalogue) -> Entry:
    if not cells["id"]:
        raise InputError(_("it has no id."))
    if is_float(cells["id"]):
        raise InputError(_("a spreadsheet has rounded the id to %(id)s. Keep the id column as text.") % cells)
    label, target = cells.get("label", ""), cells.get("target", "")
    sentiment = _LABELS.get(fold(label), "")
    if label and not sentiment:
        raise InputError(_("“%(label)s” is not negative, neutral or positive.") % {"label": label[:80]})
    listed = cells.get("entities", NOT_LABELLED)
    labels = Labels(
        sentiment="" if target else sentiment,
        entities=None if listed == NOT_LABELLED or (target and not listed) else catalogue.keys(listed),
        toward={catalogue.key(target): sentiment} if target and sentiment else {},
        topic=cells.get("topic", "")[:200],
    )
    queue = cells["queue"] if cells.get("queue") in Queue.values else Queue.FILE
    return Entry(bare_id(cells["id"]), cells.get("network", ""), queue, labels, cells.get("note", "")[:500])


def _joined(earlier: Labels, later: Labels) -> Labels:
    """A post may take several rows, one for each of its entities."""
    joined, other_way = earlier | later, later | earlier
    if (joined.sentiment, joined.toward, joined.topic) != (other_way.sentiment, other_way.toward, other_way.topic):
        raise InputError(_("an earlier line gives this post another label."))
    if earlier.entities is None or later.entities is None:
        return joined
    return joined | Labels(entities=tuple(sorted({*earlier.entities, *later.entities})))
