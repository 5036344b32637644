"""X's filtered stream. It has no replay, so recent search fills in whatever a break in it missed."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

import orjson

from monitoring.readers import x_v2
from monitoring.sources.base import Batch, Batches, Cursor, Period, collected
from monitoring.sources.faults import MALFORMED, Fault, SourceError, doubling, expecting_shape
from monitoring.sources.matching import KeywordMatcher
from monitoring.sources.x.api import Line, XApi, query_for
from monitoring.sources.x.billing import Allowance, Meter

MARGIN_SECONDS = 20  # posts reach the stream some seconds after they are written
SEARCH_LAG_SECONDS = 15.0  # search refuses an end that is less than 10 seconds ago
SEARCH_REACH_SECONDS = 7 * 24 * 3600 - 60
SEARCH_TIME_SECONDS = 3600  # how long a search from the edge of that reach has to finish
SECONDS_PER_SEARCH = 2.0  # 450 in 15 minutes
SMALLEST_PAGE, LARGEST_PAGE = 10, 100

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Hole:
    """What is still to be searched for one keyword, in seconds since 1970."""

    start: float
    end: float
    next_token: str = ""


@dataclass
class XCollector:
    api: XApi
    since: datetime
    matcher: Callable[[], KeywordMatcher]
    allowance: Callable[[], Allowance]

    _meter: Meter = field(default_factory=Meter)
    _heard: float = 0  # when the stream last showed that it was alive
    _holes: dict[str, Hole] = field(default_factory=dict)  # by keyword
    _next_search: float = 0

    def check(self) -> None:
        self.api.rules()

    def backoff(self, error: SourceError, failures: int) -> float:
        """The three schedules that X asks for."""
        if error.fault == Fault.RATE_LIMITED:
            return max(error.retry_after, doubling(failures, 60, 960))
        if error.fault in (Fault.UNREACHABLE, Fault.DROPPED):
            return min(0.25 * failures, 16)
        return max(error.retry_after, doubling(failures, 5, 320))

    def collect(self, cursor: Cursor) -> Batches:
        if not self.allowance().posts:
            raise self.allowance().refusal()
        self._heard = cursor.get("heard", self.since.timestamp())
        self._holes = {label: Hole(**hole) for label, hole in cursor.get("holes", {}).items()}
        try:
            yield from self._stream(was_capped=cursor.get("capped", False))
            yield Batch(gaps=self._give_up_holes(), cursor={"heard": self._heard, "capped": True})
            raise self.allowance().refusal()
        except GeneratorExit:
            self._remove_rules()
            raise
        except SourceError as error:
            if error.fault.is_final or error.fault == Fault.DAILY_CAP:
                self._remove_rules()
            raise

    def _stream(self, was_capped: bool) -> Batches:
        """Ends when a cap is reached."""
        queries = self._queries()
        labels = self.api.set_rules(queries)
        with self.api.stream() as ticks:
            batch = Batch()
            if was_capped:  # searching for what a cap kept out would only spend the next one
                batch.gaps.append(_period(self._heard, time.time()))
                self._heard = time.time()
            else:
                self._note_hole()
            yield self._with_cursor(batch)
            while self.allowance().posts:
                yield self._with_cursor(self._read_lines(next(ticks), labels))
                yield from self._search()
                if (latest := self._queries()) != queries:
                    queries = latest
                    labels |= self.api.set_rules(queries)

    def _queries(self) -> dict[str, str]:
        return {query_for(keyword): keyword.label for keyword in reversed(self.matcher().keywords)}

    def _read_lines(self, lines: list[Line], labels: dict[str, str]) -> Batch:
        batch = Batch()
        for line in lines:
            try:
                page = orjson.loads(line.content or b"{}")
                # Posts that match only other people's rules are not ours, but our connection pays for them.
                batch.cost += self._meter.charge(page)
                ours = (labels.get(str(rule["id"])) for rule in page.get("matching_rules", []))
                if keyword := next(filter(None, ours), None):
                    batch.records += collected(x_v2.parse(page), keyword)
            except MALFORMED:
                self._note_hole()
            self._heard = line.arrived
        return batch

    def _note_hole(self) -> None:
        """Have every keyword searched from when the stream was last heard until now."""
        start, now = max(self._heard - MARGIN_SECONDS, self.since.timestamp()), time.time()
        for label in self._queries().values():
            self._holes[label] = Hole(min(start, self._holes.get(label, Hole(start, now)).start), now + 1)
        self._heard = now

    def _search(self) -> Iterator[Batch]:
        """At most one page, so that the stream is not kept waiting."""
        queries = {label: query for query, label in self._queries().items()}
        self._holes = {label: hole for label, hole in self._holes.items() if label in queries}
        label = next(iter(self._holes), None)
        if label is None or time.time() < max(self._next_search, self._holes[label].end + SEARCH_LAG_SECONDS):
            return
        hole, earliest = self._holes[label], time.time() - SEARCH_REACH_SECONDS
        if self.allowance().posts < SMALLEST_PAGE or hole.end <= earliest + SEARCH_TIME_SECONDS:
            yield self._with_cursor(Batch(gaps=self._give_up_holes()))
        elif hole.start < earliest:
            self._holes[label] = Hole(earliest + SEARCH_TIME_SECONDS, hole.end)
            yield self._with_cursor(Batch(gaps=[_period(hole.start, self._holes[label].start)]))
        else:
            yield self._with_cursor(self._search_page(label, queries[label], hole))

    def _search_page(self, label: str, query: str, hole: Hole) -> Batch:
        start, end = (f"{moment:%Y-%m-%dT%H:%M:%SZ}" for moment in _period(hole.start, hole.end))
        paging: dict[str, Any] = {"max_results": min(self.allowance().posts, LARGEST_PAGE)}
        paging |= {"next_token": hole.next_token} if hole.next_token else {}
        self._next_search = time.time() + SECONDS_PER_SEARCH
        try:
            page = self.api.posts("tweets/search/recent", query=query, start_time=start, end_time=end, **paging)
            with expecting_shape():
                batch = Batch(collected(x_v2.parse(page), label), cost=self._meter.charge(page))
                next_token = page.get("meta", {}).get("next_token")
        except SourceError as error:
            if error.fault.is_final:
                raise
            if error.fault == Fault.REFUSED:
                del self._holes[label]
                return Batch(gaps=[_period(hole.start, hole.end)])
            logger.warning("A search on X failed and will be tried again: %s", error)
            self._next_search = time.time() + self.backoff(error, failures=1)
            return Batch()
        del self._holes[label]
        if next_token:
            self._holes[label] = replace(hole, next_token=next_token)
        return batch

    def _give_up_holes(self) -> list[Period]:
        holes, self._holes = self._holes, {}
        return [_period(hole.start, hole.end) for hole in holes.values()]

    def _with_cursor(self, batch: Batch) -> Batch:
        batch.cursor = {"heard": self._heard, "holes": {label: asdict(hole) for label, hole in self._holes.items()}}
        return batch

    def _remove_rules(self) -> None:
        """Rules left behind would make anyone else's stream on this project pay for our keywords."""
        with suppress(SourceError):
            self.api.set_rules({})


def _period(start: float, end: float) -> Period:
    return datetime.fromtimestamp(start, UTC), datetime.fromtimestamp(end, UTC)
