"""The three files that `eventsense export` writes."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import orjson

from analytics.exports.rows import selected_rows
from analytics.facts.selection import select
from monitoring.models import Event


def json_lines(rows: Iterable[Any]) -> Iterator[bytes]:
    return (orjson.dumps(row, option=orjson.OPT_UTC_Z | orjson.OPT_APPEND_NEWLINE) for row in rows)


def export_folder(event: Event, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _write(folder / "posts.jsonl", json_lines(selected_rows(event, select(event))))


def _write(path: Path, chunks: Iterable[bytes]) -> None:
    """A crash or a full disk leaves the earlier file whole."""
    partial = path.with_suffix(".partial")
    try:
        with partial.open("wb") as file:
            file.writelines(chunks)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
