"""One single-threaded Celery worker against two. `python -m benchmarks.workers DATA`

It starts its own PostgreSQL and Redis, as the tests do.
"""

import json
import time
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psycopg2

from benchmarks.product import GOLDEN_GLOBES, write_repeated
from tests.services import UPLOAD, Installation, Postgres, Redis, wait_until

ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def analyse_with(workers: int, product: Any, posts: Path, catalogue: Path) -> tuple[float, list[object]]:
    """Seconds from the workers' start to the last job's end, and the exported posts."""
    product.run("analyse", "--event", "e", "--catalogue", catalogue)
    product.run("shell", "--command", UPLOAD.format(path=str(posts)))
    with closing(psycopg2.connect(product.environment["DATABASE_URL"])) as database, database.cursor() as cursor:
        database.autocommit = True

        def is_idle() -> bool:
            cursor.execute("SELECT 1 FROM monitoring_job WHERE state IN ('queued', 'running')")
            return not cursor.rowcount

        started = time.perf_counter()
        for _ in range(workers):
            product.start("worker")
        wait_until(is_idle, seconds=3600)
        seconds = time.perf_counter() - started
    product.stop()
    product.run("export", "e", "--out", product.home / "out")
    return seconds, [json.loads(line) for line in (product.home / "out" / "posts.jsonl").read_bytes().splitlines()]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--posts", type=int, default=100_000)
    arguments = parser.parse_args()
    event, results = arguments.data / GOLDEN_GLOBES, []
    with TemporaryDirectory() as scratch, closing(Postgres()) as postgres:
        posts = write_repeated(event, Path(scratch, "posts.csv"), arguments.posts)
        for workers in (1, 2):
            with closing(Redis()) as redis:
                servers = {"DATABASE_URL": postgres.new_database(), "CELERY_BROKER_URL": redis.url}
                product = Installation(Path(scratch, str(workers)), **servers, **ONE_THREAD)
                results.append(analyse_with(workers, product, posts, event / "catalogue.csv"))
            print(f"{workers} worker(s): {results[-1][0]:.1f} s for {arguments.posts:,} posts", flush=True)
    (one, first), (two, second) = results
    print(f"Two are {one / two:.2f}x as fast; the exports are {'the same' if first == second else 'DIFFERENT'}")


if __name__ == "__main__":
    main()
