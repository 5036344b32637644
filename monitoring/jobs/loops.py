"""The long-running loops: a worker for set-ups without a broker, and the scheduler."""

import logging
import time
from collections.abc import Callable
from pkgutil import resolve_name
from threading import Event as Signal
from threading import Thread

from django.conf import settings
from django.db import connection

from monitoring.models import Job

POLL_SECONDS = 0.2

logger = logging.getLogger(__name__)


def work(queue: str, stop: Signal) -> None:
    """Run one queue's Celery tasks, finding them in the database instead of a broker.

    Each kind of job has a thread, so that a long import does not hold up an analysis.
    """
    for name, kind in settings.JOBS.items():
        if kind.queue == queue:
            Thread(target=_work_on, args=[name, stop], daemon=True).start()
    stop.wait()


def _work_on(kind: str, stop: Signal) -> None:
    from monitoring.tasks import run_job_task

    def run_waiting_jobs() -> None:
        for job_id in Job.objects.unfinished().filter(kind=kind).values_list("pk", flat=True):
            run_job_task.apply([job_id], throw=True)

    while not stop.wait(POLL_SECONDS):
        _survive(run_waiting_jobs)


def schedule(stop: Signal) -> None:
    """Call each of `settings.DUTIES` at its interval. Duties are quick: they only request jobs."""
    due = dict.fromkeys(settings.DUTIES, 0.0)
    while not stop.wait(POLL_SECONDS):
        for duty, seconds in settings.DUTIES.items():
            if time.monotonic() >= due[duty]:
                due[duty] = time.monotonic() + seconds
                _survive(resolve_name(duty))


def _survive(action: Callable[[], None]) -> None:
    try:
        action()
    except Exception:
        logger.exception("%s failed and will be tried again", action.__name__)
        connection.close()
        time.sleep(1)
