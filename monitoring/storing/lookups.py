from collections.abc import Iterable

import orjson
from django.db import connection
from django.db.models.expressions import RawSQL


def among[T: (int, str)](values: Iterable[T]) -> RawSQL | list[T]:
    """For an `__in` lookup of thousands. Django takes longer to check them one by one than SQLite to find the rows."""
    if connection.vendor == "sqlite":
        return RawSQL("SELECT value FROM json_each(%s)", [orjson.dumps(list(values)).decode()])
    return list(values)
