"""Throwaway PostgreSQL and Redis servers, and the product run as its users run it: in processes of its own."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

# For `eventsense shell`: what the upload page does, which leaves the work to the workers.
UPLOAD = """
from pathlib import Path
from django.core.files import File
from monitoring.importing import uploads
event, path = Event.objects.get(), Path({path!r})
[(options, seen)] = uploads.check_files([path], event=event)
uploads.start(uploads.keep_draft(event, File(path.open("rb"), path.name)), options, seen)
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=180, pause=0.1):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(pause)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Postgres:
    def __init__(self):
        on_debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        initdb = on_debian[-1] if on_debian else shutil.which("initdb")
        if not initdb:
            pytest.skip("PostgreSQL is not installed")
        self.programs, self.port, self.numbers = Path(initdb).parent, free_port(), count()
        self.folder = tempfile.mkdtemp(prefix="eventsense-postgres-")
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-sync", self.folder)
        self.control("start")

    def _run(self, program, *arguments):
        command = [self.programs / program, *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def control(self, action):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1 -c fsync=off"
        self._run("pg_ctl", action, "-D", self.folder, "-m", "immediate", "-o", options, "-l", "server.log", "--wait")

    def close(self):
        self.control("stop")
        shutil.rmtree(self.folder)

    def new_database(self):
        name = f"test{next(self.numbers)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "postgres", name)
        return f"postgresql://postgres@127.0.0.1:{self.port}/{name}"


class Redis:
    """Saves nothing, so a restart also empties it."""

    def __init__(self):
        if not shutil.which("redis-server"):
            pytest.skip("Redis is not installed")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(lambda: is_listening(self.port))

    def close(self):
        self.process.kill()
        self.process.wait()


class Installation:
    """One data folder, and the `eventsense` processes that use it."""

    def __init__(self, home, **environment):
        self.home, self.processes = home, []
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
        own = {"EVENTSENSE_HOME": str(home), "DATABASE_URL": "", "CELERY_BROKER_URL": "", "PYTHONPATH": str(ROOT)}
        self.environment = inherited | own | environment

    def start(self, *arguments, **options):
        command = [sys.executable, "-P", "-m", "eventsense_site", *map(str, arguments)]
        self.processes.append(subprocess.Popen(command, env=self.environment, text=True, **options))
        return self.processes[-1]

    def run(self, *arguments, succeeds=True, **options):
        """What the command printed."""
        process = self.start(*arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)
        output, _ = process.communicate(timeout=600)
        assert (process.returncode == 0) == succeeds, output
        return output

    def serve(self, command="serve"):
        """Starts the server, and returns its process and the first address that it prints."""
        server = self.start(command, "--port", free_port(), "--no-browser", stdout=subprocess.PIPE)
        return server, next(word for line in server.stdout for word in line.split() if word.startswith("http://"))

    def stop(self):
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="session")
def postgres():
    with closing(Postgres()) as server:
        yield server


@pytest.fixture
def redis():
    with closing(Redis()) as server:
        yield server


@pytest.fixture
def installation(tmp_path):
    """As on a laptop: SQLite and no broker."""
    product = Installation(tmp_path / "home")
    yield product
    product.stop()


@pytest.fixture
def cluster(tmp_path, postgres, redis):
    product = Installation(tmp_path / "cluster", DATABASE_URL=postgres.new_database(), CELERY_BROKER_URL=redis.url)
    yield product
    product.stop()
