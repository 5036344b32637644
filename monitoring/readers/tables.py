"""Any table, as people save them: CSV with any separator, a workbook or JSON, with or without a title above it.

with open_table(path, ["id", "label"]) as table:
    label = table.find("label", "sentiment")
    for row in table.rows():
        ...  # a Skipped, or a Row with row.line and row.get(label)
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from monitoring.errors import InputError
from monitoring.readers import delimited, json_stream, limits, reasons, workbooks
from monitoring.readers.delimited import Cells
from monitoring.readers.files import Member, open_members
from monitoring.readers.records import Skipped
from monitoring.readers.values import plain
from monitoring.text.cleaning import fold

HEADER_WITHIN = 30  # rows
JSON_SAMPLE = 200  # objects whose keys make the header
JSON_DEPTH, JSON_LIST = 6, 100  # how much of a nested value becomes cells

_WEIGHT_OF_A_KNOWN_NAME = 3
_NAME = re.compile(r"[^\d\n][^\n]{0,79}")

Grid = Callable[[], Iterator[Cells | Skipped]]


@lru_cache(maxsize=4096)
def column_key(header: str) -> str:
    """The same for "Created At", "created_at" and "createdAt"."""
    return re.sub(r"[\W_]+", "", fold(plain(header))) or header.strip()


class Row(NamedTuple):
    line: int
    cells: Mapping[str, str]  # by column key

    def get(self, key: str | None) -> str:
        return plain(self.cells.get(key or "", ""))


@dataclass(frozen=True)
class Table:
    headers: dict[str, str]  # column key -> the name as written
    rows: Callable[[], Iterator[Row | Skipped]]  # each call starts again; empty rows are left out

    def find(self, *names: str) -> str | None:
        """The key of the first of `names` that is a column."""
        return next((key for key in map(column_key, names) if key in self.headers), None)

    def require(self, header: str) -> str:
        if key := self.find(header):
            return key
        raise InputError(f"There is no column “{header}” among {self.listing}.")

    @property
    def listing(self) -> str:
        names = [name[:40] for name in self.headers.values()]
        return ", ".join(names[:25]) + ("…" if len(names) > 25 else "")


@contextmanager
def open_table(path: Path, names: Iterable[str]) -> Iterator[Table]:
    """The table in a file, or the likeliest in a zip. `names` are column names to expect, which locate the header."""
    known = set(map(column_key, names))
    with open_members(path) as members:
        tables, errors = [], []
        for member in members:
            try:
                tables.append(read_table(member, known))
            except InputError as error:
                errors.append(error)
        if not tables:
            raise errors[0]
        yield max(tables, key=lambda table: len(known.intersection(table.headers)))


def read_table(member: Member, known: Collection[str]) -> Table:
    grids: list[Grid]
    if member.is_workbook:
        grids = [partial(workbooks.read_rows, sheet) for sheet in workbooks.read_sheets(member)]
    elif json_stream.is_json(member):
        return _json_table(member)
    else:
        encoding = delimited.encoding_of(member)
        grids = [partial(delimited.read_rows, member, encoding, separator) for separator in delimited.SEPARATORS]
    candidates = [(score, grid, cells) for grid in grids for score, cells in _possible_headers(grid, known)]
    if not candidates:
        raise InputError("The file is empty.")
    _, grid, (line, names) = max(candidates, key=lambda candidate: candidate[0])
    headers: dict[str, str] = {}
    for number, name in enumerate(names, start=1):
        shown = " ".join(plain(name).split())
        if not shown or column_key(shown) in headers:
            shown = f"{shown or 'Column'} ({number})"
        headers[column_key(shown)] = shown
    return Table(headers, partial(_rows_below, grid, line, names, list(headers)))


def _possible_headers(grid: Grid, known: Collection[str]) -> Iterator[tuple[float, Cells]]:
    """A header holds names that we know, or at least names, and is as wide as the rows around it."""
    rows = (row for row in islice(grid(), 1000) if not isinstance(row, Skipped) and "".join(row[1]).strip())
    sample = list(islice(rows, HEADER_WITHIN))
    widths = Counter(len(cells) for _, cells in sample)
    if max(widths, default=0) > limits.COLUMNS:
        raise InputError(f"It has more than {limits.COLUMNS:,} columns.")
    for line, cells in sample:
        names = {column_key(cell) for cell in cells if _NAME.fullmatch(cell.strip())}
        fit = len(names) * widths[len(cells)] / len(sample)
        yield fit + _WEIGHT_OF_A_KNOWN_NAME * sum(name in known for name in names), (line, cells)


def _rows_below(grid: Grid, header_line: int, header: list[str], keys: list[str]) -> Iterator[Row | Skipped]:
    for row in grid():
        if isinstance(row, Skipped):
            if row.line > header_line:
                yield row
            continue
        line, cells = row
        # The header comes again where files were joined.
        if line <= header_line or cells == header or not "".join(cells).strip("` \t\n\xa0\0\x1a"):
            continue
        if "".join(cells[len(keys) :]).strip():
            yield Skipped(reasons.EXTRA_CELLS, line=line)
        else:
            yield Row(line, dict(zip(keys, cells, strict=False)))


def _json_table(member: Member) -> Table:
    def flat_objects() -> Iterator[tuple[int, dict[str, str]] | Skipped]:
        for found in json_stream.read_objects(member):
            if isinstance(found, Skipped):
                yield found
            else:
                yield from ((found[0], _flatten(item, "", {})) for item in _unwrapped(found[1]))

    def rows() -> Iterator[Row | Skipped]:
        for found in flat_objects():
            if isinstance(found, Skipped):
                yield found
            else:
                yield Row(found[0], {column_key(name): cell for name, cell in found[1].items()})

    sample = [found for found in islice(flat_objects(), JSON_SAMPLE) if not isinstance(found, Skipped)]
    if not sample:
        raise InputError("The JSON is damaged or cut off.")
    return Table({column_key(name): plain(name) for _, cells in sample for name in cells}, rows)


def _unwrapped(value: json_stream.Json) -> list[Any]:
    """The rows of {"count": 2, "results": [{…}, {…}]}, or else the object itself."""
    for name in ("data", "items", "results", "records", "rows", "posts", "tweets", "comments", "films"):
        if isinstance(rows := value.get(name), list) and rows and isinstance(rows[0], dict) and "text" not in value:
            return rows
    return [value]


def _flatten(value: object, name: str, cells: dict[str, str], depth: int = 0) -> dict[str, str]:
    """Nested keys are joined with dots, and a list's values with semicolons."""
    if isinstance(value, dict | list):
        if depth < JSON_DEPTH:
            for key, inner in (
                value.items() if isinstance(value, dict) else (("", inner) for inner in value[:JSON_LIST])
            ):
                _flatten(inner, f"{name}.{key}".strip("."), cells, depth + 1)
    else:
        text = "" if value is None else str(value)
        cells[name] = f"{cells[name]}; {text}" if cells.get(name) else text
    return cells
