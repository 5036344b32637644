"""Run one job, exactly once at a time, whoever asks and however often.

A running job holds the lock for its kind and event. So a job marked as running whose lock is free has lost its
process, and whoever takes the lock carries it on.
"""

import logging
import time
from pkgutil import resolve_name

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection
from django.db.models import F
from django.utils import timezone

from monitoring.errors import InputError
from monitoring.jobs.progress import CancelledError, Listener, Progress
from monitoring.locks import try_lock
from monitoring.models import Event, Job

MAX_ATTEMPTS = 20  # so that a job which kills its worker does not do so for ever

logger = logging.getLogger(__name__)


def lock_name(job: Job) -> str:
    return f"{job.kind}-{job.event_id}"


def run_job(job_id: int, listener: Listener | None = None) -> bool:
    """Returns False if the job has to wait for another of its kind."""
    unfinished = Job.objects.unfinished().filter(pk=job_id)
    if not (job := unfinished.select_related("event").first()):
        return True
    with try_lock(lock_name(job)) as is_ours:
        if is_ours and unfinished.update(state=Job.State.RUNNING, attempts=F("attempts") + 1):
            # An interrupted job for the same work has nothing left to do once this one runs.
            same_work = Job.objects.filter(event=job.event_id, kind=job.kind, subject=job.subject)
            same_work.filter(state=Job.State.RUNNING).exclude(pk=job.pk).delete()
            state, error = _attempt(job, listener)
            unfinished.update(state=state, error=error, finished=timezone.now() if state != Job.State.RUNNING else None)
        return is_ours


def run_now(job: Job, listener: Listener | None = None) -> None:
    """See a job through in this process, or wait for the worker that took it. Raises its error."""
    while Job.objects.unfinished().filter(pk=job.pk).exists():
        if not run_job(job.pk, listener):
            time.sleep(0.2)
    ended = Job.objects.filter(pk=job.pk).first()
    if ended is None or ended.state != Job.State.DONE:
        raise InputError((ended and ended.error) or "The work was cancelled.")


def _attempt(job: Job, listener: Listener | None) -> tuple[Job.State, str]:
    if job.attempts >= MAX_ATTEMPTS:
        return Job.State.FAILED, job.error or "The work was interrupted again and again. Is there enough memory?"
    try:
        job.event.refresh_from_db()
        resolve_name(settings.JOBS[job.kind].handler)(job, Progress(job, listener))
    except CancelledError, Event.DoesNotExist:
        return Job.State.CANCELLED, ""
    except InputError as error:
        return Job.State.FAILED, str(error)
    except (OperationalError, InterfaceError) as error:
        # A restarted, busy or full database. The job stays unfinished, so it is tried again.
        logger.warning("%s was interrupted: %s", job, error)
        connection.close_if_unusable_or_obsolete()
        return Job.State.RUNNING, f"The database failed: {str(error).splitlines()[0]}"
    except OSError as error:
        return Job.State.FAILED, str(error)
    except Exception as error:
        if not Event.objects.filter(pk=job.event_id).exists():
            return Job.State.CANCELLED, ""
        logger.exception("%s failed", job)
        return Job.State.FAILED, f"Something went wrong in EventSense ({type(error).__name__}). The log has details."
    return Job.State.DONE, ""
