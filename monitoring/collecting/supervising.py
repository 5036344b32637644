"""Keep a thread on each piece of collecting that is due. A lock per piece keeps other processes off it."""

import logging
import time
from collections.abc import Callable
from functools import partial
from threading import Event as Signal
from threading import Thread

from django.db import Error, connection

from monitoring.collecting.bluesky import follow_stream
from monitoring.collecting.rechecking import due_for_recheck, recheck
from monitoring.collecting.running import collect
from monitoring.locks import try_lock
from monitoring.models import Source

POLL_SECONDS = 0.25
RETRY_SECONDS = 2.0
SHUTDOWN_SECONDS = 5

Work = Callable[[Signal], None]

logger = logging.getLogger(__name__)


def run_collectors(stop: Signal) -> None:
    threads: dict[str, Thread] = {}
    while not stop.is_set():
        threads = {name: thread for name, thread in threads.items() if thread.is_alive()}
        for name, work in _due(stop).items():
            if name not in threads:
                threads[name] = Thread(target=_run_alone, args=[name, work, stop], name=name, daemon=True)
                threads[name].start()
        stop.wait(POLL_SECONDS)
    deadline = time.monotonic() + SHUTDOWN_SECONDS
    for thread in threads.values():
        thread.join(max(deadline - time.monotonic(), 0))
    connection.close()


def _due(stop: Signal) -> dict[str, Work]:
    work: dict[str, Work] = {}
    try:
        for pk, network, is_catching_up in Source.objects.due().values_list("pk", "network", "is_catching_up"):
            if network == Source.Network.BLUESKY:
                work["jetstream-replay" if is_catching_up else "jetstream"] = partial(follow_stream, is_catching_up)
            else:
                work[f"source-{pk}"] = partial(collect, pk)
        work |= {f"recheck-{pk}": partial(recheck, pk) for pk in due_for_recheck().values_list("pk", flat=True)}
    except Error as error:
        logger.warning("The database is away, so collecting waits: %s", error)
        connection.close()
        stop.wait(RETRY_SECONDS)
    return work


def _run_alone(name: str, work: Work, stop: Signal) -> None:
    try:
        with try_lock(name) as is_ours:
            if is_ours:
                work(stop)
                return
    except (Error, OSError) as error:
        logger.warning("%s was interrupted, and will go on from its cursor: %s", name, error)
    finally:
        connection.close()
    stop.wait(RETRY_SECONDS)
