"""Which terms matter in a window: TLDF's Equations 1 and 3 to 5, and its dynamic keywords."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from itertools import combinations
from statistics import fmean

from analytics.live.base import Pair
from analytics.live.entries import Entry, count_terms, spelling
from monitoring.text.frequency import everyday_frequency

NAME_BOOST = 1.5
MOST_PAIRS = 50


def likelihood_ratios(entries: Sequence[Entry], counts: Mapping[str, int]) -> dict[str, float]:
    """Equation 1, for the terms that occur more than once. Each use is looked up in its own post's language."""
    expected: defaultdict[str, float] = defaultdict(float)
    for entry in entries:
        for term, word in entry.terms.items():
            if counts[term] > 1:
                expected[term] += everyday_frequency(word, entry.language) / counts[term]
    total = sum(counts.values())
    return {term: counts[term] / total / frequency for term, frequency in expected.items()}


def term_score(ratio: float, count: int, documents: int, documents_with_term: int, is_name: bool) -> float:
    """Equation 5: boost x likelihood ratio x tf-idf."""
    return (NAME_BOOST if is_name else 1) * ratio * count * math.log(documents / documents_with_term)


def keyword_pairs(entries: Sequence[Entry], terms: Iterable[str], names: Container[str]) -> list[Pair]:
    """Pairs of the terms whose importance is above the average, in which at least one is a name.

    Networks limit their queries, so those that occur together most are kept. A term found in most posts is in effect
    a seed keyword, and a pair with it would collect nothing new.
    """
    counts = count_terms(entries)
    importance = {term: math.sqrt(counts[term]) for term in terms if counts[term] <= len(entries) / 2}
    average = fmean(importance.values() or [0])
    leading = {term for term, value in importance.items() if value > average}
    together = count_pairs(entries, leading)
    trusted = [pair for pair, _ in together.most_common() if pair[0] in names or pair[1] in names]
    words = {term: spelling(term, entries) for term in leading}
    return [(words[first], words[second]) for first, second in trusted[:MOST_PAIRS]]


def count_pairs(entries: Iterable[Entry], terms: Collection[str]) -> Counter[Pair]:
    """In how many posts two of `terms` occur together. Each pair is in alphabetical order."""
    return Counter(pair for entry in entries for pair in combinations(sorted(entry.terms.keys() & terms), 2))


def strongest(scores: Mapping[str, float], limit: int) -> list[str]:
    return sorted(scores, key=lambda term: (-scores[term], term))[:limit]
