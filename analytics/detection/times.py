"""Detectors count seconds since 1970; the database holds dates."""

from datetime import UTC, datetime, timedelta

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

# Before and after every post, with room to spare for a window.
BEGINNING = int(datetime(1, 1, 2, tzinfo=UTC).timestamp())
END = int(datetime(9999, 12, 30, tzinfo=UTC).timestamp())


def as_time(second: float) -> datetime:
    """Unlike `datetime.fromtimestamp`, this takes any year on Windows."""
    return _EPOCH + timedelta(seconds=second)
