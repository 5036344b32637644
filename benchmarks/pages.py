"""Every page and API list on a small and a large made-up event. `python -m benchmarks.pages`

It uses SQLite, or the PostgreSQL server in DATABASE_URL, on which it creates and drops a database of its own.
"""

import os
import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

import django
from django.test import Client
from django.test.utils import setup_databases, teardown_databases

if TYPE_CHECKING:
    from monitoring.models import Event

SIMPLE, COMBINED = 3, 20  # how many times as long the large event may take
RUNS = 3


class Case(NamedTuple):
    page: str
    filter: str
    target: int


class Timing(NamedTuple):
    first: float  # seconds with the event's columns in memory, but none of its totals
    repeated: float


def addresses(event: "Event") -> dict[Case, str]:
    """The filters pick the commonest entity and topic, which cost most."""
    from benchmarks.synthetic import word

    film, other, third = event.entities.order_by("pk").values_list("pk", flat=True)[:3]
    topic, author = event.topics.earliest("pk").pk, event.authors.earliest("pk").pk
    period = "since=2026-11-07&until=2026-11-09"
    filters = {
        ("none", SIMPLE): "",
        ("period", SIMPLE): period,
        ("entity", SIMPLE): f"entity={film}",
        ("topic", SIMPLE): f"topic={topic}",
        ("sentiment", SIMPLE): "sentiment=positive",
        ("search", COMBINED): f"q={word(30)}",
        ("combination", COMBINED): f"{period}&property=section:a&language=en&reposts=none&sentiment=negative",
    }
    site, api = f"/events/{event.slug}", f"/api/events/{event.slug}"
    pages = {
        "summary": f"{site}/?",
        **{name: f"{site}/{name}/?" for name in ("entities", "topics", "influencers", "posts", "filters")},
        "entity": f"{site}/entities/{film}/?",
        "compare": f"{site}/entities/compare/?with={film}&with={other}&with={third}&",
        "topic": f"{site}/topics/{topic}/?",
        "author": f"{site}/influencers/{author}/?",
        "posts, last page": f"{site}/posts/?page=1000000000&",
        "posts, most shared": f"{site}/posts/?order=shared&",
        **{f"API {name}": f"{api}/{name}/?" for name in ("summary", "timeline", "entities", "topics", "influencers")},
        "API posts": f"{api}/posts/?",
    }
    unfiltered = {name: f"{site}/{name}/" for name in ("alerts", "ratings", "accuracy", "sources", "uploads")}
    unfiltered |= {f"API {name}": f"{api}/{name}/" for name in ("moments", "ratings", "alerts", "imports", "jobs")}
    return {
        Case(page, *named): address + query for page, address in pages.items() for named, query in filters.items()
    } | {Case(page, "none", SIMPLE): address for page, address in unfiltered.items()}


def measure(event: "Event") -> tuple[float, dict[Case, Timing]]:
    """The seconds of the request that reads the event's columns into memory, and then those of every case."""
    from django.contrib.auth.models import User

    from analytics.facts.snapshot import snapshot_of

    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get_or_create(username="benchmark", is_superuser=True)[0])
    client.get("/")  # imports the views

    def seconds(address: str) -> float:
        started = time.perf_counter()
        if (status := client.get(address).status_code) != 200:
            raise SystemExit(f"{address} answered {status}.")
        return time.perf_counter() - started

    def first_and_repeated(address: str) -> Timing:
        snapshot_of(event).memo.clear()
        return Timing(seconds(address), seconds(address))

    loading = seconds(event.get_absolute_url())
    return loading, {
        case: Timing(*map(median, zip(*(first_and_repeated(address) for _ in range(RUNS)), strict=True)))
        for case, address in addresses(event).items()
    }


def report(small: dict[Case, Timing], large: dict[Case, Timing]) -> None:
    print(f"{'':33}{'first request, ms':>24}{'repeated, ms':>24}")
    ratios = {
        case: Timing(*(big / little for little, big in zip(small[case], large[case], strict=True))) for case in small
    }
    for case, ratio in ratios.items():
        cells = (
            f"{1000 * a:10.0f}{1000 * b:7.0f}{r:6.1f}x" for a, b, r in zip(small[case], large[case], ratio, strict=True)
        )
        print(f"{case.page:20}{case.filter:13}{''.join(cells)}{'  over the target' * (max(ratio) > case.target)}")
    for target in (SIMPLE, COMBINED):
        for name in Timing._fields:
            found = [getattr(ratio, name) for case, ratio in ratios.items() if case.target == target]
            print(
                f"Target {target}x, {name} requests: median {median(found):.1f}x, worst {max(found):.1f}x, "
                f"{sum(ratio <= target for ratio in found)} of {len(found)} within it"
            )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=[10_000, 1_000_000])
    sizes = parser.parse_args().sizes
    with TemporaryDirectory() as home:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="eventsense_site.settings",
            EVENTSENSE_HOME=home,
            EVENTSENSE_API_REQUESTS_PER_MINUTE="1000000",
            CELERY_BROKER_URL="",
        )
        django.setup()
        from django.db import connection

        from benchmarks.synthetic import make_event

        if connection.vendor == "sqlite":
            connection.settings_dict["TEST"]["NAME"] = str(Path(home, "pages.sqlite3"))  # or it would be in memory
        databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
        try:
            timings = []
            for size in sizes:  # the small event is measured while the tables are small too
                loading, cases = measure(make_event(f"posts-{size}", size))
                timings.append(cases)
                print(
                    f"{connection.display_name}, {size:,} posts: the first summary after a change takes {loading:.2f} s"
                )
            report(*timings)
        finally:
            teardown_databases(databases, verbosity=0)


if __name__ == "__main__":
    main()
