"""The three files that `eventsense export` writes."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import orjson

from analytics.detection.results import window_rows
from analytics.exports.rows import selected_rows
from analytics.facts.selection import select
from analytics.summary.overview import summarise
from analytics.summary.plain import plain
from analytics.summary.scope import Scope
from monitoring.files import replacing
from monitoring.models import Event


def json_lines(rows: Iterable[Any]) -> Iterator[bytes]:
    return (orjson.dumps(row, option=orjson.OPT_UTC_Z | orjson.OPT_APPEND_NEWLINE) for row in rows)


def export_folder(event: Event, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _write(folder / "posts.jsonl", json_lines(selected_rows(event, select(event))))
    _write(folder / "windows.jsonl", json_lines(window_rows(event)))
    summary = plain(summarise(Scope(event, linked=False)))
    _write(folder / "summary.json", [orjson.dumps(summary, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)])


def _write(path: Path, chunks: Iterable[bytes]) -> None:
    with replacing(path) as file:
        file.writelines(chunks)
