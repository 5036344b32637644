"""What can go wrong between us and a network, and how long to wait before trying again."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum, auto

# What reading JSON of an unexpected shape raises.
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OverflowError)

LONGEST_BACKOFF = 300


class Fault(StrEnum):
    UNREACHABLE = auto()
    DROPPED = auto()
    SERVER_ERROR = auto()
    RATE_LIMITED = auto()
    GARBLED = auto()
    NOT_FOUND = auto()
    REFUSED = auto()
    DAILY_CAP = auto()
    INTERNAL = auto()
    # Trying again cannot cure those below.
    PRIVATE_ADDRESS = auto()
    BAD_CREDENTIALS = auto()
    NEEDS_TOKEN = auto()
    UNREADABLE_TOKEN = auto()
    BAD_KEYWORD = auto()
    GONE = auto()
    NO_CREDIT = auto()
    TOTAL_CAP = auto()

    @property
    def is_final(self) -> bool:
        members = list(Fault)
        return members.index(self) >= members.index(Fault.PRIVATE_ADDRESS)


class SourceError(Exception):
    """`detail` may be shown and logged, so it never holds a token or a whole address."""

    def __init__(self, fault: Fault, detail: str = "", retry_after: float = 0) -> None:
        super().__init__(f"{fault}: {detail}" if detail else fault)
        self.fault, self.detail, self.retry_after = fault, detail, retry_after


def doubling(failures: int, first: float = 1, longest: float = LONGEST_BACKOFF) -> float:
    """Seconds to wait after so many failures in a row."""
    return min(first * 2.0 ** min(failures - 1, 20), longest)


def usual_backoff(error: SourceError, failures: int) -> float:
    """The jitter keeps a server's clients from all coming back at once."""
    return max(error.retry_after, doubling(failures) * random.uniform(0.8, 1.2))


@contextmanager
def expecting_shape() -> Iterator[None]:
    try:
        yield
    except MALFORMED as error:
        raise SourceError(Fault.GARBLED) from error
