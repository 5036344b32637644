from celery import shared_task

from monitoring.jobs.queueing import send
from monitoring.jobs.running import run_job
from monitoring.models import Job


@shared_task(name="run_job")
def run_job_task(job_id: int) -> bool:
    """Import, detection and aggregation all run through this task. Returns whether the job's turn had come."""
    if not run_job(job_id):
        return False
    # The next job of the same kind may have been turned away while this one held the lock.
    if job := Job.objects.filter(pk=job_id).first():
        for waiting in Job.objects.filter(event=job.event_id, kind=job.kind, state=Job.State.QUEUED)[:1]:
            send(waiting)
    return True
