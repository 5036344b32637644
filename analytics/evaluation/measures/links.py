"""Micro precision, recall and F1 over (post, entity) pairs, as in EventSense's Table 3."""

from collections.abc import Hashable, Sequence
from collections.abc import Set as AbstractSet

import numpy as np

from analytics.evaluation.measures.intervals import Estimate, Floats, Sample, ratio

Links = Sequence[AbstractSet[str]]  # each post's entities


def link_scores(truth: Links, found: Links, groups: Sequence[Hashable] | None = None) -> dict[str, Estimate]:
    sample = Sample(_tally(truth, found), groups)
    right, wrong, missed = sample.totals
    return {
        "precision": sample.estimate(lambda totals: ratio(totals[..., 0], totals[..., :2].sum(-1)), right + wrong),
        "recall": sample.estimate(lambda totals: ratio(totals[..., 0], totals[..., ::2].sum(-1)), right + missed),
        "f1": sample.estimate(_f1),
    }


def link_f1(truth: Links, found: Links) -> float:
    return float(_f1(_tally(truth, found).sum(axis=0)))


def _tally(truth: Links, found: Links) -> Floats:
    rows = [(len(true & ours), len(ours - true), len(true - ours)) for true, ours in zip(truth, found, strict=True)]
    return np.array(rows, dtype=np.float64).reshape(-1, 3)


def _f1(totals: Floats) -> Floats:
    return ratio(2 * totals[..., 0], totals[..., 0] + totals.sum(axis=-1))
