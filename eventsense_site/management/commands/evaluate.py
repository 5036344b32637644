import json
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping
from typing import Any

from analytics.evaluation.measures.intervals import Estimate
from analytics.evaluation.report import make_report, plain
from eventsense_site.management.base import EventSenseCommand, existing_event
from monitoring.errors import InputError
from monitoring.jobs.progress import Progress


class Command(EventSenseCommand):
    help = "Score the machine's own output, without people's corrections, against the event's labels."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the event's short name")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print one JSON object")
        parser.add_argument("--compare", action="store_true", help="also score the other methods and thresholds")

    def handle(self, *, slug: str, as_json: bool, compare: bool, **_: Any) -> None:
        event = existing_event(slug)
        self.analyse(event)
        report = make_report(event, Progress(listener=self.show_progress), compare=compare)
        if report.keys() == {"labels"}:
            raise InputError("There are no labels to score against. Import some, or label the random sample.")
        self.stdout.write(json.dumps(plain(report), indent=2) if as_json else "\n".join(_lines(report, "")))


def _lines(section: Mapping[str, Any], indent: str) -> Iterator[str]:
    for name, value in section.items():
        start = f"{indent}{name.replace('_', ' ')}"
        if isinstance(value, Estimate):
            yield f"{start:<28}{value.value:.3f}  ({value.low:.3f} to {value.high:.3f}, n = {value.n:,})"
        elif isinstance(value, int | float):
            yield f"{start:<28}{value:,g}"
        elif name == "linkers":
            yield start
            for row in value:
                title = " ".join(f"{key}={row[key]}" for key in ("view", "title_language", "ngrams") if key in row)
                scores = {key: row[key] for key in ("threshold", "precision", "recall", "f1")}
                yield from _lines({f"{row['method']} {title}": scores}, indent + "  ")
        elif isinstance(value, Mapping):
            yield start
            yield from _lines(value, indent + "  ")
