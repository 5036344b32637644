"""The selected posts as a file, for the export page and the API."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import batched
from tempfile import TemporaryFile
from typing import Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from analytics.exports.folder import json_lines
from analytics.exports.network import repost_network
from analytics.exports.pseudonyms import pseudonym, pseudonymous, pseudonymous_text
from analytics.exports.rows import selected_rows
from analytics.exports.table import EXCEL_ROWS, HEADER, table_rows
from analytics.summary.scope import Scope
from monitoring.errors import InputError
from monitoring.spreadsheets import csv_lines, write_workbook

CONTENT_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "jsonl": "application/jsonl",
    "gexf": "application/gexf+xml",
}


def download(scope: Scope, kind: str, *, pseudonyms: bool) -> StreamingHttpResponse:
    """`kind` is a key of `CONTENT_TYPES`."""
    event = scope.event
    rows: Iterable[dict[str, Any]] = selected_rows(event, scope.selection)
    topics = dict(event.topics.values_list("pk", "title"))
    if pseudonyms:
        topics = {pk: pseudonymous_text(event, title) for pk, title in topics.items()}
        rows = map(partial(pseudonymous, event), rows)
    content: Iterable[bytes]
    if kind == "gexf":
        content = [repost_network(scope.selection, partial(pseudonym, event) if pseudonyms else str)]
    elif kind == "xlsx":
        if len(scope.selection) > EXCEL_ROWS:
            raise InputError(_("A sheet holds about a million rows. Narrow the filters, or take CSV."))
        content = _workbook(table_rows(event, rows, topics))
    else:
        lines = csv_lines(HEADER, table_rows(event, rows, topics)) if kind == "csv" else json_lines(rows)
        content = map(b"".join, batched(lines, 500))
    disposition = content_disposition_header(as_attachment=True, filename=f"{event.slug}.{kind}")
    return StreamingHttpResponse(
        content, content_type=CONTENT_TYPES[kind], headers={"Content-Disposition": disposition}
    )


def _workbook(rows: Iterable[Any]) -> Iterator[bytes]:
    with TemporaryFile() as file:
        write_workbook(file, {"Posts": (HEADER, rows)})
        file.seek(0)
        yield from iter(partial(file.read, 2**20), b"")
