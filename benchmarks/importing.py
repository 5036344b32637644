"""Importing X API v2 pages into SQLite, against twarc-csv converting the same file to CSV.

    python -m benchmarks.importing DATA [--twarc-python PYTHON] [--sizes 50000 1000000]

twarc-csv needs an environment of its own: pip install twarc-csv "pandas<3" "setuptools<80". It runs on the first size.
A million posts take 3.6 GB in the temporary folder.
"""

import re
import resource
import subprocess
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from benchmarks.product import run

PAGE = Path("formats", "twitter-v2-pages", "brexit.jsonl")
IMPORT = """
from pathlib import Path
from monitoring.importing import import_files
from monitoring.models import Event
event = Event.objects.create(slug="benchmark", name="Benchmark")
import_files(event, [Path({path!r})])
assert event.posts.count() == {size}
"""
CONVERT = "import twarc_csv; twarc_csv.csv()"


@dataclass
class Timing:
    wall: float = 0
    cpu: float = 0


@contextmanager
def timed_children() -> Iterator[Timing]:
    def now() -> tuple[float, float]:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), usage.ru_utime + usage.ru_stime

    timing, before = Timing(), now()
    yield timing
    timing.wall, timing.cpu = (end - start for start, end in zip(before, now(), strict=True))


def write_pages(sample: Path, target: Path, size: int) -> int:
    """A real page again and again, each time with new posts, authors and texts. Returns the number of posts."""
    page = orjson.loads(sample.read_bytes())
    for post in (*page["data"], *page["includes"]["tweets"]):
        post["text"] += " <turn>"
    for user in page["includes"]["users"]:
        user["username"] += "<turn>"
    pieces = re.sub(rb'"(\d{14})\d{5}"', rb'"\1<turn>"', orjson.dumps(page)).split(b"<turn>")
    turns = size // len(page["data"])
    with target.open("wb") as file:
        file.writelines((b"%05d" % turn).join(pieces) + b"\n" for turn in range(turns))
    return turns * len(page["data"])


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--twarc-python", help="an interpreter that has twarc-csv")
    parser.add_argument("--sizes", type=int, nargs="+", default=[50_000, 1_000_000])
    options = parser.parse_args()
    for number, wanted in enumerate(options.sizes):
        with TemporaryDirectory() as scratch:
            home, pages = Path(scratch), Path(scratch, "pages.jsonl")
            size = write_pages(options.data / PAGE, pages, wanted)
            run(home, "migrate")
            with timed_children() as ours:
                cost = run(home, "shell", "-c", IMPORT.format(path=str(pages), size=size))
            print(f"{size:,} posts: {ours.wall:.1f} s ({ours.cpu:.1f} s of CPU), {cost.megabytes:.0f} MB at most")
            if options.twarc_python and number == 0:
                with timed_children() as theirs:
                    command = [options.twarc_python, "-c", CONVERT, pages, home / "pages.csv", "--hide-progress"]
                    subprocess.run(command, check=True, capture_output=True)
                print(
                    f"  twarc-csv: {theirs.wall:.1f} s ({theirs.cpu:.1f} s of CPU), "
                    f"which is {theirs.wall / ours.wall:.1f} ({theirs.cpu / ours.cpu:.1f}) times as long"
                )


if __name__ == "__main__":
    main()
