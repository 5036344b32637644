"""PostgreSQL, Redis and Celery workers."""

import time
from contextlib import closing

import psycopg2
import pytest

from tests.faults.conftest import result_of
from tests.services import UPLOAD, wait_until


def ask(product, query):
    with closing(psycopg2.connect(product.environment["DATABASE_URL"])) as database, database.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchall()


def unfinished_jobs(product):
    return ask(product, "SELECT kind, step FROM monitoring_job WHERE state IN ('queued', 'running')")


def wait_for_step(product, start):
    wait_until(lambda: any(step.startswith(start) for _, step in unfinished_jobs(product)), pause=0.02)


@pytest.fixture
def uploaded(cluster, files):
    """Posts are accepted and the scheduler runs, but there is no worker yet."""
    cluster.run("analyse", "--event", "fest", "--catalogue", files.catalogue)
    cluster.run("shell", "--command", UPLOAD.format(path=str(files.posts)))
    cluster.start("schedule")
    return cluster


def settled(product):
    wait_until(lambda: not unfinished_jobs(product))
    assert ask(product, "SELECT DISTINCT state, error FROM monitoring_job") == [("done", "")]
    assert ask(product, "SELECT COUNT(*) FROM monitoring_text WHERE stale > 0") == [(0,)]
    return product


def test_two_workers_given_every_task_twice(uploaded, redis, undisturbed):
    twice = "from monitoring.jobs.queueing import send\nfor job in [*Job.objects.unfinished()] * 2: send(job)"
    uploaded.run("shell", "--command", twice)
    uploaded.start("worker")
    uploaded.start("worker")
    wait_for_step(uploaded, "Finding names")
    uploaded.run("shell", "--command", twice)
    assert result_of(settled(uploaded)) == undisturbed


def test_a_worker_is_killed_in_each_stage(uploaded, undisturbed):
    killed_in = set()
    while unfinished_jobs(uploaded):
        worker = uploaded.start("worker")
        wait_until(lambda: not (jobs := unfinished_jobs(uploaded)) or {j for j in jobs if j[1]} - killed_in, pause=0.02)
        killed_in.update(unfinished_jobs(uploaded))
        worker.kill()
    assert {kind for kind, step in killed_in if step} == {"import", "analyse", "live"}
    assert result_of(settled(uploaded), "--refit") == undisturbed


def test_redis_is_emptied_and_both_servers_restart(uploaded, redis, postgres, undisturbed):
    redis.close()
    redis.start()
    uploaded.start("worker")
    wait_for_step(uploaded, "Importing")
    redis.close()
    time.sleep(1)
    redis.start()
    wait_for_step(uploaded, "Finding names")
    postgres.control("restart")
    assert result_of(settled(uploaded), "--refit") == undisturbed


def test_an_event_is_deleted_mid_job(uploaded):
    workers = [uploaded.start("worker"), uploaded.start("worker")]
    delete = """
import time
from monitoring.retention import request_deletion
while not Job.objects.filter(step__startswith="Finding names", state="running").exists():
    time.sleep(0.01)
request_deletion(Event.objects.get())
"""
    uploaded.run("shell", "--command", delete)
    wait_until(lambda: ask(uploaded, "SELECT COUNT(*) FROM monitoring_event") == [(0,)])
    assert unfinished_jobs(uploaded) == []
    assert [worker.poll() for worker in workers] == [None, None]
