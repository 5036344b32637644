"""A look at the start of a file, before anything is stored."""

from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from monitoring.errors import InputError
from monitoring.readers.options import ReadOptions
from monitoring.readers.post_columns import Columns, find_columns
from monitoring.readers.posts import Part, open_posts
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
    parts: list[Part] = []
    try:
        with open_posts(path, options) as file:
            parts, usable = file.parts, 0
            for item in islice(file.items(), GIVE_UP_AFTER):
                if isinstance(item, Skipped):
                    seen.skipped.append(item)
                elif not isinstance(item, Remark):
                    seen.posts += [tidy_post(item)] if isinstance(item, PostRecord) else []
                    usable += 1
                    if usable == ITEMS_READ:
                        break
            if not usable:
                raise nothing_usable(seen.skipped)
    except InputError as error:
        seen.error = error
    if parts:
        _describe(parts[-1], seen)
    return seen


def nothing_usable(skipped: list[Skipped]) -> InputError:
    return InputError(f"It holds no posts that can be read. {skipped[0]}" if skipped else "It holds no posts.")


def _describe(part: Part, seen: Preview) -> None:
    seen.format = part.format
    if part.table:
        table = part.table.table
        seen.headers = list(table.headers.values())
        seen.columns = _headers_by_field(table, part.table.columns)
        seen.guessed = _headers_by_field(table, find_columns(table, part.table.layout, {}))


def _headers_by_field(table: Table, columns: Columns) -> dict[str, str]:
    return {name: table.headers[key] for name, keys in columns.items() if (key := table.find(*keys))}
