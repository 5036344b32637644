import time
from collections.abc import Callable

from monitoring.models import Job

SECONDS_BETWEEN_WRITES = 0.5

Listener = Callable[[str, int, int], None]


class CancelledError(Exception):
    """The job was cancelled, or deleted with its event."""


class Progress:
    """How a running job says where it is. Each report is also a point where it can be cancelled.

    A `step` is untranslated text marked with `gettext_noop`; pages translate it.
    """

    def __init__(self, job: Job | None = None, listener: Listener | None = None) -> None:
        self._job, self._listener = job, listener
        self._step, self._written = "", 0.0

    def report(self, step: str, done: int = 0, total: int = 0) -> None:
        if step == self._step and time.monotonic() - self._written < SECONDS_BETWEEN_WRITES:
            return
        self._step, self._written = step, time.monotonic()
        if self._listener:
            self._listener(step, done, total)
        if self._job:
            wanted = Job.objects.filter(pk=self._job.pk, cancel_requested=False)
            if not wanted.update(step=step, done=done, total=total):
                raise CancelledError
