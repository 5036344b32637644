"""The paper's methods all fill a window, then examine it. They differ in when it closes and in how they examine it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from analytics.live.base import Finding, Message, Pair, Report, State
from analytics.live.entries import Entry, catalogue_terms, entry_of, restored, term_of
from analytics.live.findings import finding, is_spam, posts_about
from monitoring.text.names import recognise_names

REMEMBERED_TOPICS = 200
LONGEST_SLOT = 7 * 24 * 60


class Schedule(Protocol):
    def start(self, first_post: float) -> int: ...

    def end(self, start: int, posts: int) -> float:
        """When a window closes if it gets no more posts. May be infinite."""


@dataclass(frozen=True)
class Slots:
    minutes: int

    def __post_init__(self) -> None:
        if not 1 <= self.minutes <= LONGEST_SLOT:
            raise ValueError(f"minutes must be from 1 to {LONGEST_SLOT}.")

    def start(self, first_post: float) -> int:
        return math.floor(first_post / (60 * self.minutes)) * 60 * self.minutes

    def end(self, start: int, posts: int) -> float:
        return start + 60 * self.minutes


@dataclass(frozen=True)
class Sigmoid:
    """Equation 6: a window closes once it holds S(x) posts, x minutes after it opened."""

    c1: float
    c2: float
    c3: float
    c4: float

    def __post_init__(self) -> None:
        if self.c2 < 0.001 or self.c4 > LONGEST_SLOT:
            raise ValueError(f"c2 must be at least 0.001, and c4 at most {LONGEST_SLOT}.")

    def start(self, first_post: float) -> int:
        return math.floor(first_post)

    def end(self, start: int, posts: int) -> float:
        if posts <= self.c3:
            return math.inf
        if posts >= self.c1 + self.c3:
            return start
        return start + 60 * (self.c4 + math.log(self.c1 / (posts - self.c3) - 1) / self.c2)


class Examined(NamedTuple):
    topics: list[list[str]]  # terms, the strongest topic first
    pairs: Sequence[Pair] = ()


class Examiner(Protocol):
    @property
    def topics(self) -> int:
        """How many to report for each window."""

    def examine(self, entries: Sequence[Entry], names: set[str], memory: State) -> Examined:
        """`memory` is the method's own, and lasts from window to window."""


class WindowedWatch:
    """Without a `catalogue`, no names are looked for."""

    def __init__(
        self, examiner: Examiner, schedule: Schedule, catalogue: Sequence[str] | None, state: State | None
    ) -> None:
        self._examiner, self._schedule = examiner, schedule
        self._catalogue = None if catalogue is None else catalogue_terms(catalogue)
        state = state or {"entries": [], "names": [], "stories": [], "memory": {}}
        self._entries = restored(state["entries"])
        self._names: set[str] = set(state["names"])
        self._stories: list[tuple[str, list[str]]] = [(story, terms) for story, terms in state["stories"]]
        self._memory: State = state["memory"]

    def state(self) -> State:
        return {
            "entries": self._entries,
            "names": sorted(self._names),
            "stories": self._stories,
            "memory": self._memory,
        }

    def feed(self, messages: Sequence[Message], until: int) -> list[Report]:
        reports = []
        names = None if self._catalogue is None else recognise_names([message.text for message in messages])
        for number, message in enumerate(messages):
            reports += self._run_clock(message.time)
            self._entries.append(entry_of(message))
            if names:
                self._names.update(map(term_of, names[number]))
        return reports + self._run_clock(until)

    def finish(self) -> list[Report]:
        if not self._entries:
            return []
        end = self._end()
        if end is None:
            return [self._close(math.floor(self._entries[-1].time) + 1, is_cut_short=True)]
        return [self._close(end)]

    def _end(self) -> int | None:
        end = self._schedule.end(self._schedule.start(self._entries[0].time), len(self._entries))
        return None if math.isinf(end) else max(math.ceil(end), math.floor(self._entries[-1].time) + 1)

    def _run_clock(self, now: float) -> list[Report]:
        end = self._end() if self._entries else None
        return [self._close(end)] if end is not None and end <= now else []

    def _close(self, end: int, *, is_cut_short: bool = False) -> Report:
        entries, names = self._entries, self._names | (self._catalogue or set())
        self._entries, self._names = [], set()
        topics, pairs = self._examiner.examine(entries, names, self._memory)
        topics = topics[: self._examiner.topics]
        findings = [self._judge(terms, entries, f"{end}-{rank}") for rank, terms in enumerate(topics)]
        self._stories += [(found.story, terms) for found, terms in zip(findings, topics, strict=True)]
        del self._stories[:-REMEMBERED_TOPICS]
        return Report(self._schedule.start(entries[0].time), end, len(entries), findings, list(pairs), is_cut_short)

    def _judge(self, terms: list[str], entries: Sequence[Entry], story: str) -> Finding:
        """The paper leaves this to people. Here a topic is past if an earlier one had over half of its terms."""
        posts = posts_about(terms, entries)
        if is_spam(posts):
            return finding(terms, posts, "spam", story)
        for earlier, known in reversed(self._stories):
            if len(set(known).intersection(terms)) > len(terms) / 2:
                return finding(terms, posts, "past", earlier)
        return finding(terms, posts, "new", story)
