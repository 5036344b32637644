"""Which of a table's columns holds each field of a post."""

import re
from collections.abc import Mapping
from itertools import islice

from monitoring.errors import InputError
from monitoring.readers.layouts import LAYOUTS, PLAIN, USUAL_NAMES, Layout, names
from monitoring.readers.tables import Row, Table, column_key
from monitoring.readers.values import count, is_address

Columns = dict[str, list[str]]  # field -> column keys, of which each row takes the first that is filled

REQUIRED = ("text", "time")
SAMPLE_ROWS = 50

_LISTINGS = [*USUAL_NAMES.values(), *(listing for each in LAYOUTS for listing in (each.marks, *each.columns.values()))]
KNOWN_KEYS = frozenset(column_key(name) for listing in _LISTINGS for name in names(listing))

_CLOCK = re.compile(r"\d\d?:\d\d[\d:.]*(?: ?[apπμ]\.?[mμ]\.?)?", re.IGNORECASE)


class MissingColumnError(InputError):
    def __init__(self, field: str, table: Table) -> None:
        super().__init__(f"There is no {field} column among {table.listing}. Name it with --column {field}=HEADER.")
        self.field = field


def find_layout(table: Table) -> Layout:
    return next((layout for layout in LAYOUTS if all(map(table.find, names(layout.marks)))), PLAIN)


def find_columns(table: Table, layout: Layout, chosen: Mapping[str, str]) -> Columns:
    """The user's choices come first, then the layout's columns, then the usual names."""
    columns = {field: [key] for field, listing in USUAL_NAMES.items() if (key := table.find(*names(listing)))}
    texts = filter(None, map(table.find, names(USUAL_NAMES["text"])))
    columns["text"] = list(islice((key for key in texts if not _holds_no_words(table, key)), 1))
    columns |= {field: list(map(column_key, names(listing))) for field, listing in layout.columns.items()}
    if "text" in chosen:
        columns.pop("whole_text", None)
    columns |= {field: [table.require(header)] if header else [] for field, header in chosen.items()}
    date, clock = table.find("date", "day", "ημερομηνία"), table.find("time", "hour", "ώρα")
    is_split = date and clock and columns.get("time") in ([date], [clock]) and "clock" not in chosen
    if date and clock and is_split and any(map(_CLOCK.fullmatch, sample(table, clock))):
        columns |= {"time": [date], "clock": [clock]}
    return {field: keys for field, keys in columns.items() if keys}


def check_columns(table: Table, columns: Columns) -> None:
    for field in REQUIRED:
        if not table.find(*columns.get(field, ())):
            raise MissingColumnError(field, table)


def _holds_no_words(table: Table, key: str) -> bool:
    """A column named "comments" may count them, and one named "post" may link to it."""
    cells = list(filter(None, sample(table, key)))
    return key != "text" and bool(cells) and all(count(cell) is not None or is_address(cell) for cell in cells)


def sample(table: Table, key: str) -> list[str]:
    return [row.get(key) for row in islice(table.rows(), SAMPLE_ROWS) if isinstance(row, Row)]
