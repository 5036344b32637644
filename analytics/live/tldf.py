"""The four configurations in Table 1 of Gaglio, Lo Re and Morana, "A Framework for Real-Time Twitter Data Analysis"."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from analytics.live.base import State, Watch
from analytics.live.entries import Entry, count_terms
from analytics.live.mining import grow_topics, without_duplicates
from analytics.live.selection import keyword_pairs, likelihood_ratios, strongest, term_score
from analytics.live.windows import Examined, Sigmoid, Slots, WindowedWatch

MOST_TERMS = 500
REMEMBERED_TERMS = 20_000


@dataclass(frozen=True)
class _Mining:
    terms: int = 100  # K
    b: float = 5
    c: float = 2
    topics: int = 10

    def __post_init__(self) -> None:
        if not 1 <= self.terms <= MOST_TERMS or self.c <= 0:
            raise ValueError(f"terms must be from 1 to {MOST_TERMS}, and c above 0.")

    def examine(self, entries: Sequence[Entry], names: set[str], memory: State) -> Examined:
        return Examined(self._mine(entries, self._select(entries, names, memory)))

    def _mine(self, entries: Sequence[Entry], terms: Sequence[str]) -> list[list[str]]:
        posts = [entry.terms for entry in entries if not entry.terms.keys().isdisjoint(terms)]
        return without_duplicates(grow_topics(posts, terms, b=self.b, c=self.c))

    def _select(self, entries: Sequence[Entry], names: set[str], memory: State) -> list[str]:
        """Algorithm 2. Each window is one document."""
        counts = count_terms(entries)
        ratios = likelihood_ratios(entries, counts)
        windows = memory["windows"] = memory.get("windows", 0) + 1
        windows_with: Counter[str] = Counter(memory.get("windows_with", {}))
        windows_with.update(counts.keys())
        memory["windows_with"] = dict(windows_with.most_common(REMEMBERED_TERMS))
        scores = {
            term: term_score(ratio, counts[term], windows, windows_with[term], term in names)
            for term, ratio in ratios.items()
        }
        # In the first window every idf is zero, and the ratio decides.
        return sorted(scores, key=lambda term: (-scores[term], -ratios[term], term))[: self.terms]


@dataclass(frozen=True)
class SfpmTs(_Mining):
    """Fixed slots, with TLDF's term selection."""

    minutes: int = 3

    def __post_init__(self) -> None:
        super().__post_init__()
        Slots(self.minutes)

    def watch(self, catalogue: Sequence[str] = (), state: State | None = None) -> Watch:
        return WindowedWatch(self, Slots(self.minutes), catalogue, state)


@dataclass(frozen=True)
class Sfpm(SfpmTs):
    """Fixed slots, with terms chosen by their likelihood ratio alone."""

    def watch(self, catalogue: Sequence[str] = (), state: State | None = None) -> Watch:
        return WindowedWatch(self, Slots(self.minutes), None, state)

    def _select(self, entries: Sequence[Entry], names: set[str], memory: State) -> list[str]:
        return strongest(likelihood_ratios(entries, count_terms(entries)), self.terms)


@dataclass(frozen=True)
class SfpmTsDw(_Mining):
    """TLDF's term selection, in dynamic windows."""

    c1: float = 20_000
    c2: float = 0.3
    c3: float = 200
    c4: float = 10

    def __post_init__(self) -> None:
        super().__post_init__()
        Sigmoid(self.c1, self.c2, self.c3, self.c4)

    def watch(self, catalogue: Sequence[str] = (), state: State | None = None) -> Watch:
        return WindowedWatch(self, Sigmoid(self.c1, self.c2, self.c3, self.c4), catalogue, state)


@dataclass(frozen=True)
class Tldf(SfpmTsDw):
    """The whole framework: term selection, dynamic windows and dynamic keywords."""

    def examine(self, entries: Sequence[Entry], names: set[str], memory: State) -> Examined:
        terms = self._select(entries, names, memory)
        return Examined(self._mine(entries, terms), keyword_pairs(entries, terms, names))
