"""Locks between processes that vanish with their holder, so that `kill -9` needs no timeout to recover from."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import Error, connection
from filelock import FileLock, Timeout

from monitoring.text.cleaning import digest


@contextmanager
def try_lock(name: str) -> Iterator[bool]:
    """Yields whether the lock was free. On PostgreSQL it belongs to this thread's connection."""
    with (_advisory_lock if connection.vendor == "postgresql" else _file_lock)(name) as is_ours:
        yield is_ours


@contextmanager
def _advisory_lock(name: str) -> Iterator[bool]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [digest(name)])
        is_ours = cursor.fetchone()[0]
    try:
        yield is_ours
    finally:
        if is_ours:
            # If the connection has broken, the lock has gone with it.
            with suppress(Error), connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [digest(name)])


@contextmanager
def _file_lock(name: str) -> Iterator[bool]:
    lock = FileLock(settings.HOME / "locks" / name, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        lock.release()
