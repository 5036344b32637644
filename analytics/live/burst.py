"""The default method: TLDF's term selection and mining, in windows that close as soon as there is news."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import groupby

from analytics.live.base import Finding, Message, Pair, Report, State, Watch
from analytics.live.describing import KEYWORDS, pairs_to_follow, topic_terms
from analytics.live.entries import Entry, catalogue_terms, entry_of
from analytics.live.evidence import BurstTest, TermBurst
from analytics.live.findings import FLOOD, finding, is_pasteable
from analytics.live.pulse import Pulse
from analytics.live.stories import Stories, Story, core_terms

POSTS_PER_SECOND = 100  # a faster stream is sampled, for more would not change the statistics
FLOODS_PER_WINDOW = 3
MOST_PAIRS = 20


@dataclass(frozen=True)
class Burst:
    sensitivity: float = 1.0  # 2 announces on half the evidence

    def __post_init__(self) -> None:
        if not 0.1 <= self.sensitivity <= 10:
            raise ValueError("sensitivity must be from 0.1 to 10.")

    def watch(self, catalogue: Sequence[str] = (), state: State | None = None) -> Watch:
        return BurstWatch(self.sensitivity, catalogue, state)


@dataclass
class _OpenWindow:
    start: int
    end: int
    posts: int = 0
    findings: list[Finding] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)

    @classmethod
    def opening_at(cls, second: int, span: float) -> _OpenWindow:
        """Without news it closes on a round time, every 1, 2, 4 ... 64 minutes according to the pace."""
        length = 60 * 2 ** round(math.log2(span / 30))
        return cls(second, (second // length + 1) * length)

    @classmethod
    def restored(cls, saved: State) -> _OpenWindow:
        findings, pairs = [Finding(**each) for each in saved["findings"]], [tuple(pair) for pair in saved["pairs"]]
        return replace(cls(**saved), findings=findings, pairs=pairs)

    def has(self, story: Story | None) -> bool:
        return story is not None and any(found.story == story.key for found in self.findings)


class BurstWatch:
    """Looks for bursts at the end of every second that had posts."""

    def __init__(self, sensitivity: float, catalogue: Sequence[str], state: State | None) -> None:
        state = state or {"pulse": None, "stories": [], "window": None}
        self._sensitivity, self._names = sensitivity, catalogue_terms(catalogue)
        self._pulse = Pulse(state["pulse"])
        self._stories = Stories(state["stories"])
        self._window = _OpenWindow.restored(state["window"]) if state["window"] else None

    def state(self) -> State:
        window = asdict(self._window) if self._window else None
        return {"pulse": self._pulse.state(), "stories": self._stories.state(), "window": window}

    def feed(self, messages: Sequence[Message], until: int) -> list[Report]:
        reports = []
        for second, group in groupby(messages, key=lambda message: math.floor(message.time)):
            reports += self._run_clock(second)
            self._take(second, list(group))
        return reports + self._run_clock(until)

    def finish(self) -> list[Report]:
        return self._run_clock(math.inf)

    def _take(self, second: int, messages: list[Message]) -> None:
        pulse, now = self._pulse, second + 1
        pulse.age(second)
        sample = messages[:: math.ceil(len(messages) / POSTS_PER_SECOND)]
        fresh = [entry for entry in map(entry_of, sample) if pulse.add(entry)]
        window = self._window = self._window or _OpenWindow.opening_at(second, pulse.span)
        window.posts += len(messages)
        self._stories.forget(now, pulse.span)
        test = BurstTest(pulse, self._names, self._sensitivity)
        for burst in test.term_bursts(fresh):
            self._report_burst(window, burst, now)
        if rush := test.rush():
            self._report_rush(window, rush, test.subject_of(rush), now)
        if any(found.status == "new" for found in window.findings):
            window.end = now

    def _report_burst(self, window: _OpenWindow, burst: TermBurst, now: int) -> None:
        earlier = self._stories.absorb(burst, now, self._pulse.span)
        if window.has(earlier):
            return
        posts = self._pulse.latest_with(burst.term, self._pulse.count(burst.term))
        terms = topic_terms(posts, self._pulse, self._names, burst.term)
        story = earlier or self._stories.begin(now, core_terms(burst))
        window.findings.append(finding(terms, posts, "past" if earlier else "new", story.key))
        window.pairs += pairs_to_follow(core_terms(burst), posts, self._names)

    def _report_rush(self, window: _OpenWindow, posts: list[Entry], subject: list[str], now: int) -> None:
        earlier = self._stories.absorb_rush(subject, now)
        if not window.has(earlier) and (terms := topic_terms(posts, self._pulse, self._names)):
            story = earlier or self._stories.begin(now, terms)
            window.findings.append(finding(terms, posts, "past" if earlier else "new", story.key))
            window.pairs += pairs_to_follow(subject, posts, self._names)

    def _run_clock(self, now: float) -> list[Report]:
        window = self._window
        if not window or window.end > now:
            return []
        self._window = None
        findings = sorted(window.findings, key=lambda found: (found.status != "new", -found.size))
        pairs = list(dict.fromkeys(window.pairs))[:MOST_PAIRS]
        return [Report(window.start, window.end, window.posts, findings + self._floods(window.start), pairs)]

    def _floods(self, since: int) -> list[Finding]:
        """Copies never count toward a burst. Where there are many of one text, they are reported as spam."""
        copies = defaultdict(list)
        for entry in self._pulse.echoes:
            if is_pasteable(entry):
                copies[entry.wording].append(entry)
        floods = [posts for posts in copies.values() if len(posts) >= FLOOD - 1 and posts[-1].time >= since]
        return [
            finding(list(posts[0].terms)[:KEYWORDS], posts, "spam", f"copies-{posts[0].wording}")
            for posts in sorted(floods, key=len, reverse=True)[:FLOODS_PER_WINDOW]
        ]
