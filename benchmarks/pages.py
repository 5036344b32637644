"""Every page and API list on a small and a large made-up event. `python -m benchmarks.pages`

It uses SQLite, or the PostgreSQL server in DATABASE_URL, on which it creates and drops a database of its own.
"""

import os
import time
import tracemalloc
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
RUNS = 4  # the quickest counts, because other programs only ever add time


class Case(NamedTuple):
    page: str
    filter: str
    target: int


class Timing(NamedTuple):
    first: float  # seconds with the event's columns in memory, but no remembered selection or result
    repeated: float


class Measured(NamedTuple):
    cases: dict[Case, Timing]
    loads: dict[str, float]  # seconds of a summary that has to build the columns first
    memory: tuple[int, int]  # bytes that such a summary keeps, and that it needs at its peak


def addresses(event: Event) -> dict[Case, str]:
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
        **{name: f"{site}/{name}/?" for name in ("entities", "topics", "influencers", "posts", "report", "export")},
        "entity": f"{site}/entities/{film}/?",
        "compare": f"{site}/entities/compare/?with={film}&with={other}&with={third}&",
        "topic": f"{site}/topics/{topic}/?",
        "author": f"{site}/influencers/{author}/?",
        "posts, last page": f"{site}/posts/?page=1000000000&",
        "posts, most shared": f"{site}/posts/?order=shared&",
        **{f"API {name}": f"{api}/{name}/?" for name in ("summary", "timeline", "entities", "topics", "influencers")},
        "API posts": f"{api}/posts/?",
        "API entity": f"{api}/entities/{film}/?",
        "API topic": f"{api}/topics/{topic}/?",
    }
    others = (
        "filters",
        "live",
        "live/wall",
        "alerts",
        "ratings",
        "accuracy",
        "sources",
        "uploads",
        "people",
        "settings",
    )
    lists = ("moments", "ratings", "evaluations", "alerts", "sources", "imports", "jobs")
    unfiltered = {
        **{name: f"{site}/{name}/" for name in others},
        "moment": event.moments.latest("pk").get_absolute_url(),
        "aliases": f"{site}/entities/{film}/aliases/",
        "events": "/",
        **{f"API {name}": f"{api}/{name}/" for name in lists},
        "API events": "/api/events/",
    }
    return {
        Case(page, *named): address + query for page, address in pages.items() for named, query in filters.items()
    } | {Case(page, "none", SIMPLE): address for page, address in unfiltered.items()}


def measure(event: Event) -> Measured:
    from django.contrib.auth.models import User

    from analytics.facts.blocks import update_facts
    from analytics.facts.snapshot import snapshot_of
    from monitoring.models import Change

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

    def after_a_new_post() -> float:
        Change.note(event, Change.Subject.POSTS, [event.posts.latest("time").pk])
        update_facts(event)
        return seconds(event.get_absolute_url())

    loads = {"a restart": seconds(event.get_absolute_url()), "new posts": min(after_a_new_post() for _ in range(RUNS))}
    requests = addresses(event)
    # A case's runs lie far apart, so that a busy second on the machine spoils only one of them.
    rounds = [{case: first_and_repeated(address) for case, address in requests.items()} for _ in range(RUNS)]
    cases = {case: Timing(*map(min, zip(*(each[case] for each in rounds), strict=True))) for case in requests}
    tracemalloc.start()
    after_a_new_post()
    memory = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return Measured(cases, loads, memory)


def report(small: Measured, large: Measured) -> None:
    print(f"{'':33}{'first request, ms':>24}{'repeated, ms':>24}")
    ratios = {}
    for case in small.cases:
        pairs = list(zip(small.cases[case], large.cases[case], strict=True))
        ratios[case] = Timing(*(big / little for little, big in pairs))
        cells = "".join(f"{1000 * little:10.0f}{1000 * big:7.0f}{big / little:6.1f}x" for little, big in pairs)
        print(f"{case.page:20}{case.filter:13}{cells}{'  over the target' * (max(ratios[case]) > case.target)}")
    print()
    for target, title in ((SIMPLE, "No filter or one"), (COMBINED, "Search and combinations")):
        for name in Timing._fields:
            found = {case: getattr(ratio, name) for case, ratio in ratios.items() if case.target == target}
            worst = max(found, key=found.__getitem__)
            print(
                f"{title}, {name} request: median {median(found.values()):.1f}x, "
                f"worst {found[worst]:.1f}x ({worst.page}, {worst.filter}), "
                f"{sum(ratio <= target for ratio in found.values())} of {len(found)} within {target}x"
            )
    slowest = max(large.cases, key=large.cases.__getitem__)
    print(f"Slowest on the large event: {1000 * large.cases[slowest].first:.0f} ms ({slowest.page}, {slowest.filter})")
    for cause, little in small.loads.items():
        big = large.loads[cause]
        print(
            f"The one summary that builds the columns after {cause}: {little:.2f} s, {big:.2f} s, {big / little:.1f}x"
        )
    kept, peak = large.memory
    print(f"The large event's columns keep {kept / 1e6:.0f} MB, and take {peak / 1e6:.0f} MB to build")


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
            print(f"{connection.display_name}, {sizes[0]:,} and {sizes[1]:,} posts", flush=True)
            # The small event is measured while the tables are small too.
            report(*(measure(make_event(f"posts-{size}", size)) for size in sizes))
        finally:
            teardown_databases(databases, verbosity=0)


if __name__ == "__main__":
    main()
