"""What is being said now, beside what was being said before."""

from bisect import bisect_right
from collections import Counter, deque
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, groupby

from analytics.live.base import State
from analytics.live.entries import Entry, restored

# "Now" is as long as this many posts usually take, within limits in seconds.
SPAN_POSTS = 20
SHORTEST_SPAN = 40
LONGEST_SPAN = 40 * 60
PACE_POSTS = 50
# The baseline goes back until it has both.
BASELINE_MINUTES = 10
BASELINE_POSTS = 500
COMMON_SHARE = 0.03


@dataclass
class _Minute:
    number: int
    posts: int
    terms: Counter[str]


class Baseline:
    """How many earlier posts held each term.

    Counts are whole numbers over a limited past, so memory is flat, and two runs that once differed become the same.
    """

    def __init__(self, saved: list[State]) -> None:
        self.minutes = deque(_Minute(each["number"], each["posts"], Counter(each["terms"])) for each in saved)
        self.posts = sum(minute.posts for minute in self.minutes)
        self.counts: Counter[str] = Counter()
        for minute in self.minutes:
            self.counts.update(minute.terms)

    def add(self, entries: Iterable[Entry]) -> None:
        for number, group in groupby(entries, key=lambda entry: int(entry.time // 60)):
            if not self.minutes or self.minutes[-1].number != number:
                self.minutes.append(_Minute(number, 0, Counter()))
                self._forget(before=number - BASELINE_MINUTES)
            posts = [entry.terms for entry in group]
            self.minutes[-1].posts += len(posts)
            self.posts += len(posts)
            self.minutes[-1].terms.update(chain.from_iterable(posts))
            self.counts.update(chain.from_iterable(posts))

    def uncommon(self, terms: Iterable[str]) -> list[str]:
        most = COMMON_SHARE * self.posts
        return [term for term in terms if self.counts.get(term, 0) <= most]

    def _forget(self, before: int) -> None:
        while self.minutes[0].number < before and self.posts - self.minutes[0].posts >= BASELINE_POSTS:
            minute = self.minutes.popleft()
            self.posts -= minute.posts
            for term, count in minute.terms.items():
                _discount(self.counts, term, count)


class Pulse:
    """The posts of the last `span` seconds, indexed by term. Older ones pass into the baseline."""

    def __init__(self, state: State | None = None) -> None:
        state = state or {"times": [], "voices": [], "echoes": [], "baseline": []}
        self.baseline = Baseline(state["baseline"])
        self.voices: deque[Entry] = deque()  # posts that say something of their own
        self.echoes = deque(restored(state["echoes"]))  # copies of them
        self._times: deque[float] = deque(state["times"], maxlen=PACE_POSTS)
        self._numbered = 0
        self._uses: dict[str, list[int]] = {}  # the numbers of the voices that hold each term
        for entry in restored(state["voices"]):
            self._add_voice(entry)
        self._wordings = Counter(entry.wording for entry in (*self.voices, *self.echoes))

    def state(self) -> State:
        return {
            "times": list(self._times),
            "voices": list(self.voices),
            "echoes": list(self.echoes),
            "baseline": [vars(minute) for minute in self.baseline.minutes],
        }

    @property
    def gaps(self) -> int:
        """How many gaps between posts the pace is measured on."""
        return len(self._times) - 1

    @property
    def gap(self) -> float:
        """The usual number of seconds between posts."""
        return (self._times[-1] - self._times[0]) / self.gaps if self.gaps > 0 else LONGEST_SPAN

    @property
    def span(self) -> float:
        return min(max(SPAN_POSTS * self.gap, SHORTEST_SPAN), LONGEST_SPAN)

    def add(self, entry: Entry) -> bool:
        """Returns whether the post is a voice. Of recent posts with one wording, the first is, and its first repost."""
        self._times.append(entry.time)
        copies = self._wordings[entry.wording] = self._wordings.get(entry.wording, 0) + 1
        if copies > (2 if entry.is_repost else 1):
            self.echoes.append(entry)
            return False
        self._add_voice(entry)
        return True

    def age(self, now: float) -> None:
        oldest, aged = now - self.span, []
        while self.echoes and self.echoes[0].time < oldest:
            _discount(self._wordings, self.echoes.popleft().wording)
        while self.voices and self.voices[0].time < oldest:
            entry = self.voices.popleft()
            _discount(self._wordings, entry.wording)
            for term in entry.terms:
                uses = self._uses[term]
                del uses[0]
                if not uses:
                    del self._uses[term]
            aged.append(entry)
        self.baseline.add(aged)

    def count(self, term: str) -> int:
        return len(self._uses.get(term, ()))

    def frequent(self, terms: Iterable[str], fewest: float) -> list[str]:
        return [term for term in terms if len(self._uses[term]) >= fewest]

    def stretches_with(self, term: str, fewest: int) -> list[tuple[int, int]]:
        """Ever more uses of the term, from `fewest` to all, each with how many of the latest voices hold that many."""
        uses, after = self._uses[term], self._numbered + 1
        return [(count, after - uses[-count]) for count in _steps(fewest, len(uses))]

    def count_in_latest(self, term: str, voices: int) -> int:
        uses = self._uses[term]
        return len(uses) - bisect_right(uses, self._numbered - voices)

    def latest_with(self, term: str, count: int) -> list[Entry]:
        """The last `count` voices that hold the term, oldest first."""
        uses = self._uses[term]
        return [self.voices[number - self._numbered - 1] for number in uses[len(uses) - count :]]

    def _add_voice(self, entry: Entry) -> None:
        self.voices.append(entry)
        self._numbered += 1
        for term in entry.terms:
            self._uses.setdefault(term, []).append(self._numbered)


@lru_cache(maxsize=4096)
def _steps(first: int, last: int) -> tuple[int, ...]:
    return (first, *_steps(first * 3 // 2, last)) if first < last else (last,)


def _discount[Key: Hashable](counts: Counter[Key], key: Key, amount: int = 1) -> None:
    if (left := counts.pop(key) - amount) > 0:
        counts[key] = left
