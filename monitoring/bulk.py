"""Many rows at once, without making a model instance of each: two to three times as fast as the ORM."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import orjson
from django.db import connection, models


def insert_rows(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Insert `rows`, which hold the fields in `names`. Other fields take their defaults."""
    given = _fields(model, names)
    others = [field for field in model._meta.concrete_fields if field not in given and not field.primary_key]
    defaults = tuple(field.get_db_prep_save(field.get_default(), connection) for field in others)
    values = [row + defaults for row in _adapted(given, rows)]
    columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in given + others)
    insert = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            from psycopg2.extras import execute_values

            with connection.wrap_database_errors:
                execute_values(cursor.cursor, f"{insert} %s", values, page_size=1000)
        else:
            cursor.executemany(f"{insert} ({', '.join(['%s'] * len(given + others))})", values)


def update_rows(model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Each row holds new values for the fields in `names`, then the id of the row to change."""
    fields = _fields(model, [*names, "id"])
    changes = ", ".join(f"{connection.ops.quote_name(str(field.column))} = %s" for field in fields[:-1])
    update = f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            from psycopg2.extras import execute_batch

            with connection.wrap_database_errors:
                execute_batch(cursor.cursor, update, _adapted(fields, rows), page_size=1000)
        else:
            cursor.executemany(update, _adapted(fields, rows))


def _fields(model: type[models.Model], names: Sequence[str]) -> list[models.Field[Any, Any]]:
    by_name = {field.name: field for field in model._meta.concrete_fields}
    return [by_name[name] for name in names]


def _adapted(fields: Sequence[models.Field[Any, Any]], rows: Iterable[Sequence[Any]]) -> list[tuple[Any, ...]]:
    adapters: dict[type, Callable[[Any], Any]] = {
        models.DateTimeField: connection.ops.adapt_datetimefield_value,
        models.JSONField: lambda value: None if value is None else orjson.dumps(value).decode(),
    }
    columns = [
        map(adapters[type(field)], column) if type(field) in adapters else column
        for field, column in zip(fields, zip(*rows, strict=True), strict=False)
    ]
    return list(zip(*columns, strict=True))
