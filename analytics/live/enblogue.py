"""An approximation of enBlogue (Alvanaki et al., 2012), built from its outline in section 4.2 of the TLDF paper."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from analytics.live.base import State, Watch
from analytics.live.entries import Entry, count_terms
from analytics.live.selection import strongest
from analytics.live.windows import Examined, Slots, WindowedWatch

SMOOTHING = 0.5  # weight of the latest window in the prediction for the next
TRACKED_PAIRS = 5000


@dataclass(frozen=True)
class EnBlogue:
    """A topic is a popular name and a second tag, whose correlation has risen above what their past predicts."""

    minutes: int = 10
    seeds: int = 30
    topics: int = 10

    def __post_init__(self) -> None:
        Slots(self.minutes)

    def watch(self, catalogue: Sequence[str] = (), state: State | None = None) -> Watch:
        return WindowedWatch(self, Slots(self.minutes), catalogue, state)

    def examine(self, entries: Sequence[Entry], names: set[str], memory: State) -> Examined:
        correlations = self._correlations(entries, names)
        predicted: dict[str, float] = memory.get("predicted", {})
        shifts = {pair: value - predicted.get(pair, 0) for pair, value in correlations.items()}
        smoothed = {
            pair: SMOOTHING * correlations.get(pair, 0) + (1 - SMOOTHING) * predicted.get(pair, 0)
            for pair in predicted | correlations
        }
        memory["predicted"] = {pair: smoothed[pair] for pair in strongest(smoothed, TRACKED_PAIRS)}
        return Examined([pair.split() for pair in strongest(shifts, self.topics) if shifts[pair] > 0])

    def _correlations(self, entries: Sequence[Entry], names: set[str]) -> dict[str, float]:
        """Local importance (the Jaccard index) times global (the share of posts), by "tag tag"."""
        counts = count_terms(entries)
        seeds = set(strongest({term: count for term, count in counts.items() if term in names}, self.seeds))
        together = Counter(
            (seed, tag)
            for entry in entries
            for seed in entry.terms.keys() & seeds
            for tag in entry.terms
            if tag not in seeds or seed < tag
        )
        return {
            " ".join(sorted((seed, tag))): both / (counts[seed] + counts[tag] - both) * both / len(entries)
            for (seed, tag), both in together.items()
            if both > 1
        }
