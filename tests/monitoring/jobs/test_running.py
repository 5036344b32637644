from threading import Thread

import pytest
from django.db import OperationalError, connection

from eventsense_site.settings import JobKind
from monitoring.errors import InputError
from monitoring.jobs.queueing import request_job
from monitoring.jobs.running import MAX_ATTEMPTS, run_job, run_now
from monitoring.models import Job, Role

script = []


def handler(job, progress):
    script.pop(0)(job, progress)


@pytest.fixture
def job(event, settings):
    settings.JOBS = {"scripted": JobKind(f"{__name__}:handler")}
    script.clear()
    return request_job(event, "scripted")


def raising(error):
    def step(job, progress):
        raise error

    return step


def ended(job):
    job.refresh_from_db()
    return job.state, job.error


def test_requests_fold_into_the_waiting_job_but_not_a_running_one(event, job):
    assert request_job(event, "scripted") == job
    script.append(lambda *_: request_job(event, "scripted"))
    run_job(job.pk)
    assert [each.state for each in event.jobs.all()] == ["done", "queued"]


def test_a_task_delivered_again_does_nothing(job):
    script.extend([lambda *_: None, raising(AssertionError())])
    assert run_job(job.pk) and run_job(job.pk)
    assert ended(job) == ("done", "")
    assert len(script) == 1


@pytest.mark.django_db(transaction=True)
def test_a_task_delivered_while_it_runs_is_turned_away(job):
    turns = []

    def deliver_again():
        turns.append(run_job(job.pk))
        connection.close()

    def meanwhile(*_):
        (other := Thread(target=deliver_again)).start()
        other.join()

    script.append(meanwhile)
    run_job(job.pk)
    assert turns == [False]


def test_bad_input_fails_the_job_with_its_message(job):
    script.append(raising(InputError("No time column.")))
    with pytest.raises(InputError, match="No time column"):
        run_now(job)


def test_a_bug_fails_the_job_without_quoting_data(job):
    script.append(raising(KeyError("a secret")))
    run_job(job.pk)
    assert ended(job) == ("failed", "Something went wrong in EventSense (KeyError). The log has details.")


@pytest.mark.django_db(transaction=True)
def test_a_database_fault_is_retried_but_not_for_ever(job):
    script.extend([raising(OperationalError("database or disk is full"))] * MAX_ATTEMPTS)
    with pytest.raises(InputError, match="disk is full"):
        run_now(job)
    assert script == []


def test_cancelling_stops_a_job_at_its_next_report(job):
    script.append(lambda job, progress: (job.cancel(), progress.report("Working"), script.append("went on")))
    run_job(job.pk)
    assert ended(job) == ("cancelled", "")
    assert script == []


def test_the_banner_cancels_and_resumes_an_analysis(event, client_of):
    job, organiser = request_job(event, "analyse"), client_of()
    assert client_of(Role.VIEWER).post(f"/events/fest/jobs/{job.pk}/cancel/").status_code == 403
    assert "was stopped" in organiser.post(f"/events/fest/jobs/{job.pk}/cancel/").text
    assert "every 1s" in organiser.post("/events/fest/jobs/resume/").text
    event.jobs.update(state=Job.State.DONE)
    response = organiser.get("/events/fest/jobs/?busy")
    assert "every 1s" not in response.text
    assert "analysis-finished" in response["HX-Trigger"]
