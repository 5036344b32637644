"""Run one source's collector until it fails, the source changes, or we are told to stop."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from threading import Event as Signal
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import InterfaceError, OperationalError
from django.utils import timezone

from monitoring.collecting.networks import collector_for, web_for
from monitoring.collecting.saving import save_batch, save_failure
from monitoring.models import Source
from monitoring.sources.base import TICK_SECONDS, Batch
from monitoring.sources.faults import Fault, SourceError, usual_backoff

IDLE_WRITE_SECONDS = 5.0
STEADY_SECONDS = 60  # a connection that lasted this long starts the back-off afresh


logger = logging.getLogger(__name__)


class Run:
    """One attempt at collecting a source."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.backoff: Callable[[SourceError, int], float] = usual_backoff
        self._began, self._written = time.monotonic(), float("-inf")

    def save(self, batch: Batch, **changes: Any) -> None:
        """A batch that only moves the cursor on is written now and then: at worst its stretch is read twice."""
        is_routine = batch.is_empty and not batch.pause and not changes
        if is_routine and time.monotonic() - self._written < IDLE_WRITE_SECONDS:
            return
        save_batch(self.source, batch, heard=timezone.now(), retry_at=None, **changes)
        self._written = time.monotonic()

    def attempt[**P](self, step: Callable[P, None], *arguments: P.args, **named: P.kwargs) -> bool:
        """For a step whose failure must not count against other sources."""
        with reporting(self.fail):
            step(*arguments, **named)
            return True
        return False

    def fail(self, error: SourceError) -> None:
        was_steady = self._written > self._began and time.monotonic() - self._began > STEADY_SECONDS
        failures = 1 if was_steady else self.source.failures + 1
        logger.info("Source %s failed: %s", self.source.pk, error)
        save_failure(self.source, error, failures, self.backoff(error, failures))


def collect(source_id: int, stop: Signal) -> None:
    if not (source := Source.objects.due().select_related("event").filter(pk=source_id).first()):
        return
    run = Run(source)
    with reporting(run.fail), web_for(source) as web:
        collector = collector_for(source, web)
        run.backoff = collector.backoff
        with closing(collector.collect(source.cursor)) as batches:
            for batch in batches:
                run.save(batch)
                if not carries_on(source, stop, batch.pause):
                    return


def carries_on(source: Source, stop: Signal, pause: float) -> bool:
    """Wait out `pause`, unless we are told to stop or someone changes the source."""
    until = time.monotonic() + pause
    while Source.objects.filter(pk=source.pk, revision=source.revision, event__is_being_deleted=False).exists():
        if stop.wait(min(max(until - time.monotonic(), 0), TICK_SECONDS)):
            break
        if time.monotonic() >= until:
            return True
    return False


@contextmanager
def reporting(report: Callable[[SourceError], None]) -> Iterator[None]:
    try:
        yield
    except SourceError as error:
        report(error)
    except ObjectDoesNotExist:
        pass  # removed meanwhile
    except OperationalError, InterfaceError:
        raise  # the database is where a report would go
    except Exception:
        logger.exception("A collector failed")
        report(SourceError(Fault.INTERNAL))
