"""How well two sets of sentiment labels agree: the machine's with people's, or one person's with another's."""

from collections.abc import Hashable, Sequence

import numpy as np

from analytics.evaluation.measures.intervals import Estimate, Floats, Sample, ratio
from analytics.sentiment.base import LABELS

ANSWERS = (*LABELS, None)  # no answer counts as a wrong one

Pairs = Sequence[tuple[str, str | None]]  # the true label, then the one given


def class_scores(pairs: Pairs, groups: Sequence[Hashable] | None = None) -> dict[str, Estimate]:
    sample = Sample(_tally(pairs), groups)
    statistics = {"accuracy": _accuracy, "macro_recall": _macro_recall, "macro_f1": _macro_f1}
    return {name: sample.estimate(statistic) for name, statistic in statistics.items()}


def accuracy(pairs: Pairs) -> float:
    return float(_accuracy(_tally(pairs).sum(axis=0)))


def macro_f1(pairs: Pairs) -> float:
    return float(_macro_f1(_tally(pairs).sum(axis=0)))


def confusion(pairs: Pairs) -> list[list[int]]:
    """A row per true label and a column per one of `ANSWERS`."""
    return [[int(count) for count in row] for row in _table(_tally(pairs).sum(axis=0))]


def cohens_kappa(pairs: Pairs) -> Estimate | None:
    """Agreement beyond chance. None until two different labels have been used, as chance then explains it all."""
    if len({label for pair in pairs for label in pair}) < 2:
        return None
    return Sample(_tally(pairs)).estimate(_kappa)


def _tally(pairs: Pairs) -> Floats:
    cells = [LABELS.index(true) * len(ANSWERS) + ANSWERS.index(given) for true, given in pairs]
    return np.eye(len(LABELS) * len(ANSWERS))[cells]


def _table(totals: Floats) -> Floats:
    return totals.reshape(*totals.shape[:-1], len(LABELS), len(ANSWERS))


def _margins(totals: Floats) -> tuple[Floats, Floats, Floats]:
    """Per label: how often it was rightly given, was true, and was given."""
    table = _table(totals)
    return table.diagonal(axis1=-2, axis2=-1), table.sum(axis=-1), table.sum(axis=-2)[..., : len(LABELS)]


def _accuracy(totals: Floats) -> Floats:
    right, true, _ = _margins(totals)
    return ratio(right.sum(axis=-1), true.sum(axis=-1))


def _macro_recall(totals: Floats) -> Floats:
    right, true, _ = _margins(totals)
    return np.asarray(ratio(right, true).mean(axis=-1))


def _macro_f1(totals: Floats) -> Floats:
    right, true, given = _margins(totals)
    return np.asarray(ratio(2 * right, true + given).mean(axis=-1))


def _kappa(totals: Floats) -> Floats:
    _, first, second = _margins(totals)
    by_chance = ratio((first * second).sum(axis=-1), totals.sum(axis=-1) ** 2)
    return ratio(_accuracy(totals) - by_chance, 1 - by_chance)
