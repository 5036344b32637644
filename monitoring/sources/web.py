"""HTTP for collectors and webhooks: bounded in size and time, with every failure turned into a `SourceError`."""

import socket
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Event as Signal
from threading import Thread
from typing import Any, Self

import httpx2
import orjson
from dateutil import parser as dates

from monitoring.sources.addresses import PublicTransport
from monitoring.sources.base import TICK_SECONDS
from monitoring.sources.faults import Fault, SourceError, expecting_shape

USER_AGENT = "EventSense"
TIMEOUT_SECONDS = 20
LONGEST_DOWNLOAD_SECONDS = 60
LARGEST_BODY = 10 * 2**20
MOST_REDIRECTS = 5
LONGEST_WAIT_SECONDS = 24 * 3600

_FAULTS = {
    401: Fault.BAD_CREDENTIALS,
    402: Fault.NO_CREDIT,
    404: Fault.NOT_FOUND,
    410: Fault.GONE,
    429: Fault.RATE_LIMITED,
}

type Splitter[T] = Callable[[httpx2.Response], Iterable[T]]


class StatusError(SourceError):
    """Keeps the body, because networks explain there what they mean by a status."""

    def __init__(self, status: int, headers: Mapping[str, str], body: bytes = b"") -> None:
        fault = _FAULTS.get(status, Fault.SERVER_ERROR if status >= 500 else Fault.REFUSED)
        super().__init__(fault, f"HTTP {status}", seconds_to_wait(headers) if status in (429, 503) else 0)
        self.status, self.body = status, body


@dataclass(frozen=True)
class Reply:
    status: int
    headers: httpx2.Headers
    body: bytes
    permanent_url: str  # where permanent redirects led, or else the address asked for

    def json(self) -> Any:
        with expecting_shape():
            return orjson.loads(self.body)


class Web:
    """`guarded` is for addresses that a user typed, as opposed to those that the operator set."""

    def __init__(self, guarded: bool) -> None:
        self.guarded, self.token = guarded, ""
        transport = PublicTransport() if guarded else None
        self._client = httpx2.Client(headers={"User-Agent": USER_AGENT}, timeout=TIMEOUT_SECONDS, transport=transport)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def get(self, url: str, **parameters: Any) -> Any:
        return self.request("GET", url, params=parameters or None).json()

    def request(self, method: str, url: str, **options: Any) -> Reply:
        with self._open(method, url, **options) as (response, permanent_url):
            return Reply(response.status_code, response.headers, _body(response), permanent_url)

    @contextmanager
    def streams[T](
        self, url: str, queries: Iterable[Mapping[str, str]], split: Splitter[T], silence: float
    ) -> Iterator[Iterator[list[T]]]:
        """Open a stream per query, and give what they brought in each tick, until one ends or falls silent.

        Threads do the reading, so slow storage never stalls the server.
        """
        arrived: SimpleQueue[T] = SimpleQueue()
        ended = Signal()

        def read(response: httpx2.Response) -> None:
            try:
                with suppress(httpx2.HTTPError, httpx2.StreamError):
                    for item in split(response):
                        arrived.put(item)
            finally:
                ended.set()

        timeout = httpx2.Timeout(TIMEOUT_SECONDS, read=silence)
        with ExitStack() as stack:
            for query in queries:
                response, _ = stack.enter_context(self._open("GET", url, params=query, timeout=timeout))
                reader = Thread(target=read, args=[response], daemon=True)
                stack.callback(_interrupt, reader, response.extensions["network_stream"].get_extra_info("socket"))
                reader.start()
            yield _ticks(arrived, ended)

    @contextmanager
    def _open(self, method: str, url: str, **options: Any) -> Iterator[tuple[httpx2.Response, str]]:
        try:
            request = self._client.build_request(method, url, **options)
            if self.token:
                request.headers["Authorization"] = f"Bearer {self.token}"
            is_permanent = True
            # Redirects are followed here, because the library would read their bodies without a limit.
            for _ in range(MOST_REDIRECTS + 1):
                with closing(self._client.send(request, stream=True)) as response:
                    if response.is_error:
                        raise StatusError(response.status_code, response.headers, _body(response))
                    if response.is_success or response.status_code == 304:
                        yield response, url
                        return
                    if not response.next_request or response.next_request.method != method:
                        break  # a changed method would leave behind what we had to send
                    request = response.next_request
                    is_permanent &= response.status_code in (301, 308)
                    url = str(request.url) if is_permanent else url
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise SourceError(Fault.UNREACHABLE, type(error).__name__) from None  # its message may quote a token
        raise SourceError(Fault.REFUSED, f"HTTP {response.status_code}")


def seconds_to_wait(headers: Mapping[str, str]) -> float:
    """What a server asks for, whether as seconds, an epoch time (Bluesky, X) or a date (Mastodon)."""
    for name in ("retry-after", "ratelimit-reset", "x-rate-limit-reset", "x-ratelimit-reset"):
        if name.endswith("reset") and headers.get(name.replace("reset", "remaining"), "0") != "0":
            continue  # the end of a period that still has requests left
        with suppress(KeyError, ValueError, OverflowError):
            value = headers[name]
            moment = int(value) if value.isdecimal() else dates.parse(value).timestamp()
            seconds = moment if moment < 10**9 else moment - time.time()
            return min(max(seconds, 0), LONGEST_WAIT_SECONDS)
    return 0


def _body(response: httpx2.Response) -> bytes:
    body, deadline = bytearray(), time.monotonic() + LONGEST_DOWNLOAD_SECONDS
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > LARGEST_BODY:
            raise SourceError(Fault.GARBLED, f"> {LARGEST_BODY // 2**20} MB")
        if time.monotonic() > deadline:
            raise SourceError(Fault.UNREACHABLE, "ReadTimeout")
    return bytes(body)


def _ticks[T](arrived: SimpleQueue[T], ended: Signal) -> Iterator[list[T]]:
    is_over = False
    while not is_over:
        is_over = ended.wait(TICK_SECONDS)
        yield [arrived.get() for _ in range(arrived.qsize())]
    raise SourceError(Fault.DROPPED)


def _interrupt(reader: Thread, connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)  # closing alone would not wake the reader
    reader.join(TIMEOUT_SECONDS)
