"""Live detection: its speed, the seven methods side by side, and the named-entity model.

python -m benchmarks.live DATA_FOLDER [--only speed|comparison|names] [--figure FILE.svg]
"""

import argparse
import csv
import gzip
import json
import resource
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime
from itertools import groupby
from pathlib import Path
from pkgutil import resolve_name
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from analytics.detection.times import as_time
from analytics.evaluation.measures.moments import Happening, ReportedWindow, match
from analytics.live import METHODS
from analytics.live.base import Message, Report
from benchmarks.product import run
from monitoring.sources.matching import KeywordMatcher
from monitoring.text.prepared import prepare

MATCH = Path("events", "chelsea-arsenal-2015")
SEED_KEYWORDS = ["#CHEARS"]  # an eighth of the posts, so that keyword pairs have something to add
STEERING_STEP = 15  # seconds, as in a replay
# A label, a method and its settings.
CONFIGURATIONS = [
    *((f"{name}, {minutes} min", name, {"minutes": minutes}) for name in ("sfpm", "sfpm-ts") for minutes in (1, 3)),
    *((name, name, {}) for name in ("sfpm-ts-dw", "tldf", "enblogue", "twittermonitor", "burst")),
]
NOT_IN_THE_FIGURE = ("enblogue", "twittermonitor")
FIGURE_MEASURES = ["topic_recall", "keyword_precision", "keyword_recall"]
TOPIC_COUNTS = (1, 2, 4, 6, 8, 10)
# For `eventsense shell`. `analyse` would also load the event's totals, whose memory is not detection's.
DETECT = """
from analytics.methods import apply_settings
from monitoring.jobs import queueing, running
apply_settings(Event.objects.get(), ["live={}"])
running.run_now(queueing.request_job(Event.objects.get(), "live"))
"""


class Trial(NamedTuple):
    windows: list[ReportedWindow]
    posts: int
    cpu_seconds: float
    megabytes: float


def write_in_order(event: Path, target: Path, turns: int = 1) -> tuple[int, float]:
    """The match, played that many times with no text reused. Returns the number of posts, and their span in seconds."""
    with gzip.open(event / "posts.csv.gz", "rt", encoding="utf-8", newline="") as file:
        rows = sorted((datetime.fromisoformat(row["time"]), row["id"], row["text"]) for row in csv.DictReader(file))
    length = rows[-1][0] - rows[0][0]
    with target.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["time", "id", "text"])
        for turn in range(turns):
            mark = f" {turn}" if turn else ""
            table.writerows(((when + turn * length).isoformat(), key + mark, text + mark) for when, key, text in rows)
    return turns * len(rows), turns * length.total_seconds()


def stream(posts: Path) -> Iterator[tuple[float, str]]:
    with posts.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            yield datetime.fromisoformat(row["time"]).timestamp(), row["text"]


def apart[Result](function: Callable[..., Result], *arguments: object) -> Result:
    """In a process of its own. A child's peak memory starts from its parent's, so the parent has to stay small."""
    with ProcessPoolExecutor(1) as process:
        return process.submit(function, *arguments).result()


def report_speed(event: Path) -> None:
    """The product's own job, from stored posts to stored moments.

    A second turn shows if memory is flat, once SQLite has filled its 64 MB of cache.
    """
    for turns in (1, 2):
        with TemporaryDirectory() as folder:
            home, posts = Path(folder), Path(folder, "posts.csv")
            size, length = apart(write_in_order, event, posts, turns)
            off = [f"--set={stage}=off" for stage in ("linking", "sentiment", "topics", "live")]
            run(home, "analyse", posts, "--event=e", "--catalogue", event / "catalogue.csv", *off)
            start_up, _ = cpu_and_memory(home, "shell", "-c", DETECT.format("off"))
            seconds, megabytes = cpu_and_memory(home, "shell", "-c", DETECT.format("burst"))
        seconds -= start_up
        print(
            f"{size:,} posts: {seconds:.1f} CPU s after {start_up:.1f} s of start-up, {size / seconds:,.0f} posts/s, "
            f"{length / seconds:.0f}x real time, {megabytes:.0f} MB",
            flush=True,
        )


def cpu_and_memory(home: Path, *arguments: str) -> tuple[float, float]:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    cost = run(home, *arguments)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, cost.megabytes


def follow(event: Path, posts: Path, method: str, settings: dict[str, int]) -> Trial:
    """Collect by the seed keywords and the latest window's pairs, as a source would. Only detection is timed."""
    with (event / "catalogue.csv").open(encoding="utf-8", newline="") as file:
        names = [name for row in csv.DictReader(file) for name in (row["title"], *row["aliases"].split(";"))]
    watch = resolve_name(METHODS[method])(**settings).watch(names)
    matcher, seconds, collected = KeywordMatcher(SEED_KEYWORDS), 0.0, 0
    reports: list[Report] = []
    for step, published in groupby(stream(posts), key=lambda post: int(post[0] // STEERING_STEP)):
        wanted = [post for post in published if matcher.match(post[1])]
        started = time.process_time()
        messages = [Message(collected + n, second, prepare(text)) for n, (second, text) in enumerate(wanted)]
        closed = watch.feed(messages, (step + 1) * STEERING_STEP)
        seconds, collected = seconds + time.process_time() - started, collected + len(wanted)
        reports += closed
        if closed:
            matcher = KeywordMatcher(SEED_KEYWORDS, closed[-1].pairs)
    windows = [
        ReportedWindow(
            as_time(report.start), as_time(report.end), [(found.keywords, found.status) for found in report.findings]
        )
        for report in reports + watch.finish()
    ]
    return Trial(windows, collected, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)


def report_comparison(event: Path, figure: Path | None) -> None:
    truth = sorted(json.loads((event / "moments.json").read_bytes()), key=lambda moment: -moment["support"])
    happenings = [Happening(datetime.fromisoformat(each["time"]), each["required"], each["optional"]) for each in truth]
    points = []
    print("method | posts |", " | ".join(match(happenings, []).scores()), "| median delay s | CPU s | MB")
    with TemporaryDirectory() as folder:
        apart(write_in_order, event, posts := Path(folder, "posts.csv"))
        trials = [apart(follow, event, posts, method, settings) for _, method, settings in CONFIGURATIONS]
    for (label, method, _), trial in zip(CONFIGURATIONS, trials, strict=True):
        matches = match(happenings, trial.windows)
        scores = " | ".join(f"{each.value:.2f}" if each else "-" for each in matches.scores().values())
        delay = f"{median(matches.delays.values()):.0f}" if matches.delays else "-"
        cost = f"{trial.cpu_seconds:.1f} | {trial.megabytes:.0f}"
        print(f"{label} | {trial.posts:,} | {scores} | {delay} | {cost}", flush=True)
        points += [
            {"method": label, "topics": count, "measure": measure.replace("_", " "), "value": round(score.value, 3)}
            for count in TOPIC_COUNTS
            for measure, score in match(happenings, trial.windows, count).scores().items()
            if score and measure in FIGURE_MEASURES and method not in NOT_IN_THE_FIGURE
        ]
    if figure:
        figure.write_text(plot(points), encoding="utf-8")


def plot(points: list[dict[str, object]]) -> str:
    """As the paper's Figure 3."""
    import vl_convert

    encoding = {
        "x": {"field": "topics", "type": "quantitative", "title": "topics per window", "scale": {"domain": [1, 10]}},
        "y": {"field": "value", "type": "quantitative", "title": None, "scale": {"domain": [0, 1]}},
        "color": {"field": "method", "title": None, "sort": None},
        "column": {"field": "measure", "title": None, "sort": None, "header": {"labelFontSize": 13}},
    }
    chart = {"data": {"values": points}, "mark": "line", "encoding": encoding, "width": 200, "height": 200}
    return vl_convert.vegalite_to_svg(chart, allowed_base_urls=[])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["speed", "comparison", "names"])
    parser.add_argument("--figure", type=Path, help="where to save the comparison's plot")
    arguments = parser.parse_args()
    if arguments.only in (None, "speed"):
        report_speed(arguments.data / MATCH)
    if arguments.only in (None, "comparison"):
        report_comparison(arguments.data / MATCH, arguments.figure)
    if arguments.only in (None, "names"):
        # Imported only now, or spaCy would count in every method's memory.
        from training.names import report_scores

        report_scores(arguments.data / "names")


if __name__ == "__main__":
    main()
