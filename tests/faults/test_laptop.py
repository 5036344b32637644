"""SQLite and no broker."""

import resource
import sqlite3
import subprocess
import time
from contextlib import closing

from tests.faults.conftest import POSTS, result_of
from tests.services import wait_until


def ask(product, query):
    with closing(sqlite3.connect(product.home / "eventsense.sqlite3", timeout=60)) as database:
        return database.execute(query).fetchall()


def unfinished_jobs(product):
    return ask(product, "SELECT kind, step FROM monitoring_job WHERE state IN ('queued', 'running')")


def test_analyse_is_killed_in_each_stage(installation, files, undisturbed):
    killed_in = set()
    while True:
        process = installation.start(*files.command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL)
        step = next((line for line in process.stderr if line not in killed_in), None)
        if step is None:
            break
        killed_in.add(step)
        time.sleep(0.1)
        process.kill()
        process.wait()
    assert process.wait() == 0
    assert len(killed_in) >= 5
    assert unfinished_jobs(installation) == []
    assert result_of(installation, "--refit") == undisturbed


def test_serve_carries_on_and_is_itself_killed_in_each_stage(installation, files, undisturbed):
    process = installation.start(*files.command, stderr=subprocess.PIPE)
    assert "Importing" in process.stderr.readline()
    process.kill()
    killed_in = set(unfinished_jobs(installation))
    while unfinished_jobs(installation):
        server, _ = installation.serve()
        wait_until(
            lambda: not (jobs := unfinished_jobs(installation)) or {j for j in jobs if j[1]} - killed_in, pause=0.02
        )
        killed_in.update(unfinished_jobs(installation))
        server.kill()
        server.communicate()  # its children hold the pipe, so this also shows that they ended with it
    assert {kind for kind, _ in killed_in} >= {"import", "analyse", "live"}
    assert ask(installation, "SELECT DISTINCT state FROM monitoring_job") == [("done",)]
    assert result_of(installation, "--refit") == undisturbed


def test_a_full_disk_gives_one_line_and_loses_nothing(installation, files, undisturbed):
    installation.run("analyse", "--event", "fest", "--catalogue", files.catalogue)
    room = (installation.home / "eventsense.sqlite3").stat().st_size + 600_000

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    output = installation.run(*files.command, succeeds=False, preexec_fn=limit_files)
    assert "Traceback" not in output
    assert "disk" in output.splitlines()[-1]
    assert ask(installation, "PRAGMA integrity_check") == [("ok",)]
    installation.run(*files.command)
    assert unfinished_jobs(installation) == []
    assert result_of(installation, "--refit") == undisturbed


def test_two_commands_at_once_import_each_post_once(installation, files, undisturbed):
    installation.run("analyse", "--event", "fest", "--catalogue", files.catalogue)
    assert [process.wait() for process in [installation.start(*files.command) for _ in range(2)]] == [0, 0]
    assert ask(installation, "SELECT SUM(new) FROM monitoring_import WHERE kind = 'posts'") == [(POSTS,)]
    assert result_of(installation, "--refit") == undisturbed
