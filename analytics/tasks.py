from celery import shared_task

from analytics.text_stage import analyse_free_chunks
from monitoring.models import Event, Job


@shared_task(name="assist")
def assist_task(job_id: int, up_to: int) -> None:
    """Take one chunk off a running analysis, then queue up again so that other events get their turn.

    Losing this task loses nothing: the job does whatever chunks are left.
    """
    event = Event.objects.filter(jobs=job_id, jobs__state=Job.State.RUNNING, jobs__cancel_requested=False).first()
    if event and next(analyse_free_chunks(event, up_to), None):
        assist_task.delay(job_id, up_to)
