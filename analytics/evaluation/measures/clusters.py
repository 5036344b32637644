"""How well found topics match labelled ones."""

from collections import Counter
from collections.abc import Mapping, Sequence

from analytics.evaluation.measures.intervals import Estimate, Floats, Sample, ratio


def bcubed(pairs: Sequence[tuple[str, int | None]], sizes: Mapping[int, int]) -> dict[str, Estimate]:
    """B-cubed of each labelled post's true and found topic, given how many posts each found topic has in all.

    A post in no topic is a topic of its own. Unlabelled posts in a topic lower its precision.
    """
    together, true_sizes = Counter(pairs), Counter(true for true, _ in pairs)
    rows = []
    for true, found in pairs:
        shared, size = (1, 1) if found is None else (together[true, found], sizes[found])
        precision, recall = shared / size, shared / true_sizes[true]
        rows.append((precision, 1 - precision, recall, 1 - recall))
    # A topic is found or missed as a whole, so its posts are not independent.
    sample = Sample(rows, groups=[true for true, _ in pairs])
    statistics = {"bcubed_precision": _precision, "bcubed_recall": _recall, "bcubed_f1": _f1}
    return {name: sample.estimate(statistic) for name, statistic in statistics.items()}


def _precision(totals: Floats) -> Floats:
    return ratio(totals[..., 0], totals[..., :2].sum(axis=-1))


def _recall(totals: Floats) -> Floats:
    return ratio(totals[..., 2], totals[..., 2:].sum(axis=-1))


def _f1(totals: Floats) -> Floats:
    precision, recall = _precision(totals), _recall(totals)
    return ratio(2 * precision * recall, precision + recall)
