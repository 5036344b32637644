"""What is being said now, beside what was being said before."""

import math
from collections import Counter, deque

from analytics.live.base import State
from analytics.live.entries import Entry, restored

SHORTEST_SPAN = 20
LONGEST_SPAN = 3600
PACE_POSTS = 50
BASELINE_MINUTES = 10
BASELINE_POSTS = 500


class Pulse:
    """Term counts for the last `span` seconds, and for a baseline before them.

    Counts are whole numbers over a limited past, so memory is flat, and two runs that once differed become the same.
    """

    def __init__(self, state: State | None = None) -> None:
        state = state or {"times": [], "voices": [], "echoes": [], "minutes": []}
        self._times: deque[float] = deque(state["times"], maxlen=PACE_POSTS)
        self.voices = deque(restored(state["voices"]))  # recent posts that say something of their own
        self.echoes = deque(restored(state["echoes"]))  # recent copies of them
        self.counts: Counter[str] = Counter()
        self.wordings = Counter(entry.wording for entry in (*self.voices, *self.echoes))
        for entry in self.voices:
            self.counts.update(entry.terms.keys())
        # The baseline: for each minute with posts, its number, how many posts it had, and their terms.
        self._minutes = deque([minute, posts, Counter(terms)] for minute, posts, terms in state["minutes"])
        self.usual: Counter[str] = Counter()
        self.usual_posts = sum(posts for _, posts, _ in self._minutes)
        for _, _, terms in self._minutes:
            self.usual.update(terms)

    def state(self) -> State:
        minutes = list(self._minutes)
        return {"times": list(self._times), "voices": list(self.voices), "echoes": list(self.echoes), "minutes": minutes}

    @property
    def gap(self) -> float:
        """The usual number of seconds between posts."""
        return (self._times[-1] - self._times[0]) / (len(self._times) - 1) if len(self._times) > 1 else LONGEST_SPAN

    @property
    def span(self) -> float:
        """How far back "now" reaches. A longer span is less noisy but slower, and the square root balances the two."""
        return min(max(math.sqrt(self.gap * LONGEST_SPAN), SHORTEST_SPAN), LONGEST_SPAN)

    def add(self, entry: Entry) -> bool:
        """Returns whether the post counts. Of the posts with one wording, the first does, and its first repost."""
        self._times.append(entry.time)
        self.wordings[entry.wording] += 1
        if self.wordings[entry.wording] > (2 if entry.is_repost else 1):
            self.echoes.append(entry)
            return False
        self.voices.append(entry)
        self.counts.update(entry.terms.keys())
        return True

    def age(self, now: float) -> None:
        """Move the posts that are no longer recent into the baseline."""
        oldest = now - self.span
        while self.echoes and self.echoes[0].time < oldest:
            _discount(self.wordings, self.echoes.popleft().wording)
        while self.voices and self.voices[0].time < oldest:
            entry = self.voices.popleft()
            _discount(self.wordings, entry.wording)
            for term in entry.terms:
                _discount(self.counts, term)
            self._remember(entry)

    def _remember(self, entry: Entry) -> None:
        minute = int(entry.time // 60)
        if not self._minutes or self._minutes[-1][0] != minute:
            self._minutes.append([minute, 0, Counter()])
            while self._minutes[0][0] < minute - BASELINE_MINUTES and self.usual_posts - self._minutes[0][1] >= BASELINE_POSTS:
                _, posts, terms = self._minutes.popleft()
                self.usual_posts -= posts
                for term, count in terms.items():
                    _discount(self.usual, term, count)
        self._minutes[-1][1] += 1
        self._minutes[-1][2].update(entry.terms.keys())
        self.usual_posts += 1
        self.usual.update(entry.terms.keys())


def _discount(counts, key, amount: int = 1) -> None:
    if (left := counts[key] - amount) > 0:
        counts[key] = left
    else:
        counts.pop(key)
