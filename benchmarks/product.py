"""Run the product as its users do, and make events of any size to run it on."""

import csv
import os
import subprocess
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

GOLDEN_GLOBES = Path("events", "golden-globes-2013")
COMMAND = [sys.executable, "-m", "eventsense_site"]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # peak resident memory


def environment(home: Path, variables: Mapping[str, str] | None = None) -> dict[str, str]:
    own = {"EVENTSENSE_HOME": str(home), "DATABASE_URL": "", "CELERY_BROKER_URL": ""}
    return {**os.environ, **own, **(variables or {})}


def run(home: Path, *arguments: object, variables: Mapping[str, str] | None = None) -> Cost:
    """One `eventsense` command, from start-up to exit. Linux only, for the memory."""
    started = time.perf_counter()
    command = [*COMMAND, *map(str, arguments)]
    with subprocess.Popen(
        command, env=environment(home, variables), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as process:
        complaints = process.stderr.read() if process.stderr else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(complaints)
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)


def analyse_afresh(event: Path, *options: str) -> Cost:
    """An event's posts and catalogue, from start-up to export, in a new installation."""
    with TemporaryDirectory() as home:
        files = [event / "posts.csv", "--catalogue", event / "catalogue.csv", "--out", Path(home, "out")]
        return run(Path(home), "analyse", *files, "--event", "e", *options)


def read_posts(event: Path) -> list[dict[str, str]]:
    with (event / "posts.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def write_repeated(event: Path, target: Path, size: int, *, skip: int = 0) -> Path:
    """`size` posts of an event that is held again and again, each time by new authors and with no text reused."""
    posts = read_posts(event)
    times = [datetime.fromisoformat(post["time"]) for post in posts]
    length = max(times) - min(times)
    rows = (
        (
            f"{post['id']}-{turn}",
            (when + turn * length).isoformat(),
            f"{post['author']}{turn}",
            f"{post['text']} {turn}",
        )
        for turn in count()
        for post, when in zip(posts, times, strict=True)
    )
    with target.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id", "time", "author", "text"])
        table.writerows(islice(rows, skip, skip + size))
    return target
