"""An uploaded catalogue or table of ratings, while its owner checks the preview.

The file itself may hold contact details and passwords, so what is kept is its table without those columns.
"""

from collections.abc import Iterator
from dataclasses import astuple
from itertools import islice
from typing import Any

import orjson
from django.core.files import File
from django.core.files.base import ContentFile

from entities.catalogue import columns, ratings
from monitoring.errors import InputError
from monitoring.files import on_disk
from monitoring.importing.uploads import keep_draft
from monitoring.models import Event, Import
from monitoring.readers.records import Skipped
from monitoring.readers.tables import Row, Table, open_table

MAX_ROWS = 200_000


def keep_table(event: Event, file: File[Any], kind: str) -> Import:
    expected = columns.EXPECTED if kind == Import.Kind.CATALOGUE else ratings.EXPECTED
    with on_disk(file.chunks()) as path, open_table(path, expected) as whole:
        table = columns.without_private_columns(whole)
        rows: list[dict[str, object]] = [
            {"skipped": astuple(row)}
            if isinstance(row, Skipped)
            else {"line": row.line, "cells": {key: row.get(key) for key in table.headers}}
            for row in islice(table.rows(), MAX_ROWS + 1)
        ]
    if len(rows) > MAX_ROWS:
        raise InputError(f"It has more than {MAX_ROWS:,} rows.")
    return keep_draft(event, ContentFile(orjson.dumps({"headers": table.headers, "rows": rows}), file.name), kind)


def kept_table(upload: Import) -> Table:
    kept = orjson.loads(upload.path.read_bytes())

    def rows() -> Iterator[Row | Skipped]:
        return (Skipped(*row["skipped"]) if "skipped" in row else Row(**row) for row in kept["rows"])

    return Table(kept["headers"], rows)
