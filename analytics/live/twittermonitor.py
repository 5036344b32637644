"""An approximation of TwitterMonitor (Mathioudakis and Koudas, 2010), built from its outline in the TLDF paper."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from analytics.live.base import State, Watch
from analytics.live.entries import Entry, count_terms
from analytics.live.selection import count_pairs, strongest
from analytics.live.windows import Examined, Slots, WindowedWatch

SMOOTHING = 0.5  # weight of the latest window in a keyword's usual share
TRACKED_TERMS = 10_000
BURSTY_TERMS = 50
DEVIATIONS = 3
TOGETHER = 0.3  # cosine


@dataclass(frozen=True)
class TwitterMonitor:
    """Finds the keywords whose frequency has jumped, then groups those that occur together."""

    minutes: int = 10
    topics: int = 10

    def __post_init__(self) -> None:
        Slots(self.minutes)

    def watch(self, catalogue: Sequence[str] = (), state: State | None = None) -> Watch:
        return WindowedWatch(self, Slots(self.minutes), None, state)

    def examine(self, entries: Sequence[Entry], names: set[str], memory: State) -> Examined:
        counts, posts = count_terms(entries), len(entries)
        usual: dict[str, float] = memory.get("usual", {})
        expected = {term: usual.get(term, 0) * posts for term in counts}
        jumps = {term: (count - expected[term]) / math.sqrt(expected[term] + 1) for term, count in counts.items()}
        smoothed = {
            term: SMOOTHING * counts[term] / posts + (1 - SMOOTHING) * usual.get(term, 0) for term in {*usual, *counts}
        }
        memory["usual"] = {term: smoothed[term] for term in strongest(smoothed, TRACKED_TERMS)}

        bursty = [term for term in strongest(jumps, BURSTY_TERMS) if jumps[term] >= DEVIATIONS]
        together = count_pairs(entries, set(bursty))

        def occur_together(first: str, second: str) -> bool:
            both = together[min(first, second), max(first, second)]
            return both >= TOGETHER * math.sqrt(counts[first] * counts[second])

        groups: list[list[str]] = []
        for term in bursty:
            if group := next((group for group in groups if any(occur_together(term, other) for other in group)), None):
                group.append(term)
            else:
                groups.append([term])
        return Examined(groups)
