"""Spread one event's texts over Celery's workers, or over two threads where there is no broker.

Assistants only save time. Whatever they leave undone, the job does itself.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event as Signal
from threading import Thread

from django.conf import settings
from django.db import connection

from analytics.models_in_use import current_models
from analytics.text_stage import analyse_free_chunks
from monitoring.models import Event, Job

MAX_WORKERS = 32


@contextmanager
def assistance(job: Job, up_to: int, chunks: int) -> Iterator[None]:
    if settings.CELERY_BROKER_URL:
        _call_workers(job, up_to, min(chunks, MAX_WORKERS))
    if settings.CELERY_BROKER_URL or chunks < 2:
        yield
        return
    # The network runs outside the GIL, so one thread keeps the cores busy while the other links and saves.
    current_models(job.event)
    stop = Signal()
    thread = Thread(target=_assist_here, args=[job.event, up_to, stop], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _call_workers(job: Job, up_to: int, count: int) -> None:
    from kombu.exceptions import OperationalError

    from analytics.tasks import assist_task

    with suppress(OperationalError):
        for _ in range(count):
            assist_task.apply_async([job.pk, up_to], retry=False)


def _assist_here(event: Event, up_to: int, stop: Signal) -> None:
    # The job meets the same fault when it comes to that chunk, and reports it.
    with suppress(Exception):
        for _ in analyse_free_chunks(event, up_to):
            if stop.is_set():
                break
    connection.close()
