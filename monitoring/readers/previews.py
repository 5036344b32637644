"""A look at the start of a file, before anything is stored."""

from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from monitoring.errors import InputError
from monitoring.readers.options import ReadOptions
from monitoring.readers.post_columns import Columns, find_columns
from monitoring.readers.posts import Part, PostFile, open_posts
from monitoring.readers.records import PostRecord, Remark, Skipped
from monitoring.readers.tables import Table
from monitoring.readers.tidying import tidy_post

ITEMS_READ = 200
GIVE_UP_AFTER = 20_000  # items, if none can be used


@dataclass
class Preview:
    format: str = ""
    headers: list[str] = field(default_factory=list)  # of a table
    columns: dict[str, str] = field(default_factory=dict)  # field -> header
    guessed: dict[str, str] = field(default_factory=dict)  # the same, had the user chosen none
    posts: list[PostRecord] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    error: InputError | None = None  # why the file cannot be imported like this


def preview(path: Path, options: ReadOptions) -> Preview:
    seen = Preview()
    try:
        with open_posts(path, options) as file:
            try:
                _read_start(file, seen)
            finally:
                if file.part:
                    _describe(file.part, seen)
    except InputError as error:
        seen.error = error
    return seen


def _read_start(file: PostFile, seen: Preview) -> None:
    usable = 0  # delete notices count too
    for item in islice(file.items(), GIVE_UP_AFTER):
        if isinstance(item, Skipped):
            seen.skipped.append(item)
        elif not isinstance(item, Remark):
            seen.posts += [tidy_post(item)] if isinstance(item, PostRecord) else []
            usable += 1
            if usable == ITEMS_READ:
                break
    if not usable:
        raise InputError(f"It holds no posts that can be read. {seen.skipped[0] if seen.skipped else ''}".strip())


def _describe(part: Part, seen: Preview) -> None:
    seen.format = part.format
    if part.table:
        table = part.table.table
        seen.headers = list(table.headers.values())
        seen.columns = _headers_by_field(table, part.table.columns)
        seen.guessed = _headers_by_field(table, find_columns(table, part.table.layout, {}))


def _headers_by_field(table: Table, columns: Columns) -> dict[str, str]:
    return {name: table.headers[key] for name, keys in columns.items() if (key := table.find(*keys))}
