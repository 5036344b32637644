"""How many of Bluesky's messages one core filters in a second. `python -m benchmarks.jetstream DATA`

A local server replays captured traffic, with new ids, as fast as it is taken. The real collector reads it, matches it
and saves its share to SQLite. Time is the CPU time of the collector's process, so the server's does not count.
"""

import json
import os
import socket
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event as Signal
from threading import Thread

import django
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect
from websockets.sync.server import ServerConnection, serve

from benchmarks.product import environment

CAPTURE = Path("formats", "bluesky-jetstream", "expected_v1.jsonl")
MESSAGES = 200_000
POSTS_PER_MATCH = 100  # a large event: one post in a hundred on the whole network
KEYWORDS = ["#harbourfest", "harbour festival", "λιμάνι", *(f"#screen{number}" for number in range(7))]


def traffic(capture: Path, start: int) -> Iterator[bytes]:
    """Frames a microsecond apart."""
    posts, now = 0, datetime.now(UTC).isoformat()
    for number, line in enumerate(islice(cycle(capture.read_bytes().splitlines()), MESSAGES), start=1):
        frame = json.loads(line) | {"time_us": start + number}
        commit = frame.get("commit", {})
        commit["rkey"] = f"{number:013}"
        if record := commit.get("record"):
            record["createdAt"] = now
            if commit["collection"] == "app.bsky.feed.post" and (posts := posts + 1) % POSTS_PER_MATCH == 0:
                record["text"] += f" {number} #HarbourFest"
        yield json.dumps(frame, ensure_ascii=False, separators=(",", ":")).encode()


def replay(listener: socket.socket, capture: Path, start: int) -> None:
    wire = b"".join(Frame(Opcode.TEXT, frame).serialize(mask=False) for frame in traffic(capture, start))

    def send_all(connection: ServerConnection) -> None:
        with connection.send_context():
            connection.socket.sendall(wire)
        try:
            connection.recv()
        except ConnectionClosed:
            return

    serve(send_all, sock=listener, ping_interval=None).serve_forever()


def bare_seconds(url: str) -> float:
    """The least that any client must do."""
    with connect(url, open_timeout=300, ping_interval=None, compression=None) as connection:
        started = time.process_time()
        for message in islice(connection, MESSAGES):
            json.loads(message)
        return time.process_time() - started


def collector_seconds(events: int, start: int) -> tuple[float, int]:
    """Also returns how many posts each event stored."""
    from monitoring.collecting.bluesky import follow_stream
    from monitoring.models import Event, Source

    Source.objects.all().delete()
    for number in range(events):
        event = Event.objects.create(slug=f"{number}-of-{events}", name="Benchmark")
        event.sources.create(network="bluesky", keywords=KEYWORDS, cursor={"time": start})
    stop, started = Signal(), time.process_time()
    collector = Thread(target=follow_stream, args=[False, stop])
    collector.start()
    while Source.objects.filter(cursor__time__lt=start + MESSAGES).exists():
        if not collector.is_alive():
            raise SystemExit(f"The collector stopped: {event.sources.get().problem}")
        time.sleep(0.2)
    seconds = time.process_time() - started
    stop.set()
    collector.join()
    return seconds, event.posts.count()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    capture, start = parser.parse_args().data / CAPTURE, time.time_ns() // 1000 - MESSAGES
    with TemporaryDirectory() as home, socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"ws://127.0.0.1:{listener.getsockname()[1]}/subscribe"
        get_context("spawn").Process(target=replay, args=[listener, capture, start], daemon=True).start()
        variables = {"DJANGO_SETTINGS_MODULE": "eventsense_site.settings", "EVENTSENSE_JETSTREAM_URL": url}
        os.environ.update(environment(Path(home), variables))
        django.setup()
        from eventsense_site.management.base import migrate

        migrate()
        bare = bare_seconds(url)
        print(f"receive and decode only  {MESSAGES / bare:>8,.0f} messages/s")
        for events in (1, 10):
            seconds, stored = collector_seconds(events, start)
            print(
                f"collector, {events:>2} event(s)   {MESSAGES / seconds:>8,.0f} messages/s,"
                f" {seconds / bare:.1f} times that cost, {stored} posts stored per event"
            )


if __name__ == "__main__":
    main()
