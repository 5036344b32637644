"""A whole installation as one zip file that either database can load.

It holds `manifest.json` (migrations and secret key), `tables/*.jsonl` (a row per line) and waiting `uploads/`.
"""

import shutil
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from itertools import batched
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import orjson
from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from monitoring.bulk import insert_rows
from monitoring.errors import InputError
from monitoring.files import replacing
from monitoring.models import Event
from monitoring.search import install_index

MANIFEST = "manifest.json"
ROWS_AT_ONCE = 500


def back_up(path: Path) -> None:
    """Safe while the installation runs: the rows are of one moment, and nobody waits."""
    with replacing(path, private=True) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        with _one_moment():
            migrations = MigrationExecutor(connection).loader.graph.leaf_nodes()
            archive.writestr(MANIFEST, orjson.dumps({"migrations": migrations, "secret_key": settings.SECRET_KEY}))
            for model in apps.get_models(include_auto_created=True):
                with archive.open(_member(model), "w", force_zip64=True) as table:
                    names = [field.name for field in model._meta.concrete_fields]
                    table.write(_line(names))
                    for rows in batched(model._base_manager.values_list(*names).iterator(ROWS_AT_ONCE), ROWS_AT_ONCE):
                        table.write(b"".join(map(_line, rows)))
        for upload in settings.MEDIA_ROOT.rglob("*"):
            with suppress(FileNotFoundError):  # its import has just ended
                archive.write(upload, Path("uploads", upload.relative_to(settings.MEDIA_ROOT)))


def restore(path: Path) -> str:
    """Load a backup into an installation without events, at the backup's own migrations. Returns its secret key."""
    if Event._meta.db_table in connection.introspection.table_names() and Event.objects.exists():
        raise InputError("This installation already has events. Restore into a new EVENTSENSE_HOME or database.")
    try:
        with ZipFile(path) as archive:
            if MANIFEST not in archive.namelist():
                raise InputError(f"{path.name} is not an EventSense backup.")
            manifest = orjson.loads(archive.read(MANIFEST))
            _load_tables(archive, _migrate_to([tuple(node) for node in manifest["migrations"]]))
            shutil.rmtree(settings.MEDIA_ROOT, ignore_errors=True)
            archive.extractall(settings.HOME, [name for name in archive.namelist() if name.startswith("uploads/")])
    except BadZipFile as error:
        raise InputError(f"{path.name} is damaged, or is not an EventSense backup: {error}.") from None
    return str(manifest["secret_key"])


@contextmanager
def _one_moment() -> Iterator[None]:
    # Not `atomic`, which on SQLite would take the write lock.
    begin = "BEGIN ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else "BEGIN DEFERRED"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _member(model: type[models.Model]) -> str:
    return f"tables/{model._meta.db_table}.jsonl"


def _line(row: object) -> bytes:
    return orjson.dumps(row, default=_as_text, option=orjson.OPT_APPEND_NEWLINE)


def _as_text(value: Decimal | bytes) -> str:
    return str(value) if isinstance(value, Decimal) else b64encode(value).decode()


def _migrate_to(targets: list[tuple[str, str]]) -> list[type[models.Model]]:
    executor = MigrationExecutor(connection)
    if any(target not in executor.loader.graph.nodes for target in targets):
        raise InputError("This backup comes from a newer EventSense. Upgrade first.")
    executor.migrate(targets)
    return list(executor.loader.project_state(targets).apps.get_models(include_auto_created=True))


@transaction.atomic
def _load_tables(archive: ZipFile, tables: list[type[models.Model]]) -> None:
    """Foreign keys are checked at the commit, so the order of tables does not matter."""
    install_index(connection.alias)
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [model._meta.db_table for model in tables]))
    for model in tables:
        with archive.open(_member(model)) as lines:
            names = orjson.loads(next(lines))
            parsers: list[Callable[[Any], Any]] = [model._meta.get_field(name).to_python for name in names]  # type: ignore[union-attr]
            rows = ([parse(value) for parse, value in zip(parsers, orjson.loads(line), strict=True)] for line in lines)
            for batch in batched(rows, ROWS_AT_ONCE):
                insert_rows(model, names, batch)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)
