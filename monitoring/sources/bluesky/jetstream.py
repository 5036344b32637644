"""The connection to Jetstream, in version 1 or 2 as its address says. It carries every post and like on Bluesky."""

import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from urllib.parse import urlencode

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from monitoring.sources.base import TICK_SECONDS
from monitoring.sources.bluesky.traffic import COLLECTIONS, Traffic
from monitoring.sources.faults import Fault, SourceError
from monitoring.sources.web import TIMEOUT_SECONDS, USER_AGENT, StatusError

REWIND = 5_000_000  # microseconds. Frames are only roughly in order of time
SILENCE_SECONDS = 90.0  # the network is never this quiet
FRAMES_PER_TICK = 5000
# The library reads in a thread of its own. This lets it go on for a minute of live traffic while storage is busy.
FRAMES_BUFFERED = 40_000
LARGEST_FRAME = 4 * 2**20


def check(url: str) -> None:
    with _connection(url, cursor=None):
        pass


def listen(url: str, cursor: int) -> Generator[Traffic]:
    """What arrived in each tick, from `cursor` on. That is a time, in microseconds, so it holds on any server."""
    with _connection(url, cursor - REWIND) as connection:
        heard, is_open = time.monotonic(), True
        while is_open and time.monotonic() - heard < SILENCE_SECONDS:
            traffic, deadline = Traffic(), time.monotonic() + TICK_SECONDS
            try:
                for _ in range(FRAMES_PER_TICK):
                    if (left := deadline - time.monotonic()) <= 0:
                        break
                    traffic.add(connection.recv(timeout=left, decode=False))
            except TimeoutError:
                pass
            except ConnectionClosed:
                is_open = False
            yield traffic
            heard = time.monotonic() if traffic.last else heard
    raise SourceError(Fault.DROPPED)


@contextmanager
def _connection(url: str, cursor: int | None) -> Iterator[ClientConnection]:
    query: dict[str, object] = {"collections" if "/xrpc/" in url else "wantedCollections": COLLECTIONS}
    query |= {"cursor": cursor} if cursor else {}
    with (
        _explained(),
        connect(
            f"{url}?{urlencode(query, doseq=True)}",
            user_agent_header=USER_AGENT,
            open_timeout=TIMEOUT_SECONDS,
            ping_interval=None,  # in a replay, the answer would wait behind more frames than its timeout allows
            close_timeout=1,
            compression=None,
            max_size=LARGEST_FRAME,
            max_queue=(FRAMES_BUFFERED, FRAMES_BUFFERED - FRAMES_PER_TICK),
        ) as connection,
    ):
        yield connection


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except InvalidStatus as error:
        refusal = StatusError(error.response.status_code, error.response.headers)
        # Nobody signs in here, so no refusal is one that an organiser could put right.
        fault = Fault.REFUSED if refusal.fault.is_final else refusal.fault
        raise SourceError(fault, refusal.detail, refusal.retry_after) from None
    except (WebSocketException, OSError) as error:
        raise SourceError(Fault.UNREACHABLE, type(error).__name__) from error
