"""Adapt any classifier to a few hundred of an event's own labels.

A regularised logistic model learns a correction to the classifier's log probabilities, from those and from the post's
n-grams. With few labels the correction stays near zero.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack
from scipy.special import log_softmax, softmax

from analytics.neural import Floats
from analytics.sentiment.base import LABELS, Judgement, Opinion, Passage, SentimentClassifier
from analytics.sentiment.ngrams import BUCKETS, inverse_frequencies, ngram_matrix, weighted
from monitoring.text.cleaning import URL

PENALTY = 0.7
RARE_LABEL_BOOST = 0.7  # 0 would aim at accuracy, and 1 at equal recall for every label. Macro F1 lies between.
LEAST_PROBABILITY = 0.01  # Some classifiers answer 0, which no correction could overturn.
DECIMALS = 4

Doubles = NDArray[np.float64]


class State(TypedDict):
    """What was learnt, as plain data. It holds hashes of n-grams that several posts share, and no post's text."""

    buckets: list[int]
    idf: list[float]
    weights: list[list[float]]  # A row for each label's log probability, one for the bias, then one for each bucket.


def learn(classifier: SentimentClassifier, passages: Sequence[Passage], labels: Sequence[str]) -> State:
    """`labels` gives each passage's overall sentiment, one of `LABELS`."""
    if not passages or len(passages) != len(labels):
        raise ValueError("Adapting needs at least one passage, and one label for each.")
    ngrams = _ngrams(passages)
    idf = inverse_frequencies(ngrams).round(DECIMALS)
    buckets = np.flatnonzero(idf)
    before = _log_probabilities([judgement.overall for judgement in classifier.classify(passages)])
    truth = np.eye(len(LABELS))[[LABELS.index(label) for label in labels]]
    weights = _fit(_features(before, weighted(ngrams, idf)[:, buckets]), before, truth)
    return State(
        buckets=buckets.tolist(),
        idf=idf[buckets].astype(float).round(DECIMALS).tolist(),
        weights=weights.round(DECIMALS).tolist(),
    )


@dataclass(frozen=True)
class Adapted:
    """`classifier` with what `learn` learnt about it.

    The sentiment toward a post's only entity is corrected like the post's. Labels of whole posts cannot tell several
    entities apart, so those are left as they are.
    """

    classifier: SentimentClassifier
    state: State

    def classify(self, passages: Sequence[Passage]) -> list[Judgement]:
        if not passages:
            return []
        judgements = self.classifier.classify(passages)
        buckets, weights = np.array(self.state["buckets"], dtype=int), np.array(self.state["weights"])
        idf: Floats = np.zeros(BUCKETS, dtype=np.float32)
        idf[buckets] = self.state["idf"]
        ngrams = weighted(_ngrams(passages), idf)[:, buckets]

        def corrected(opinions: list[Opinion]) -> list[Opinion]:
            before = _log_probabilities(opinions)
            return list(map(Opinion.most_likely, softmax(before + _features(before, ngrams) @ weights, axis=1)))

        overall = corrected([judgement.overall for judgement in judgements])
        first_targets = corrected([(*judgement.toward, judgement.overall)[0] for judgement in judgements])
        return [
            Judgement(post, (first,) if len(judgement.toward) == 1 else judgement.toward)
            for judgement, post, first in zip(judgements, overall, first_targets, strict=True)
        ]


def _ngrams(passages: Sequence[Passage]) -> csr_array:
    return ngram_matrix([URL.sub("http", passage.text) for passage in passages])


def _log_probabilities(opinions: Sequence[Opinion]) -> Doubles:
    logs: Doubles = np.log(np.clip([opinion.probabilities for opinion in opinions], LEAST_PROBABILITY, 1))
    return logs


def _features(log_probabilities: Doubles, ngrams: csr_array) -> csr_array:
    centred = log_probabilities - log_probabilities.mean(axis=1, keepdims=True)
    # Scaled down, so that under the one penalty a handful of labels cannot overturn the classifier.
    return hstack([csr_array(centred / 5), csr_array(np.ones((len(centred), 1)) / 2), ngrams], format="csr")


def _fit(features: csr_array, offsets: Doubles, truth: Doubles) -> Doubles:
    """Logistic regression on top of fixed `offsets`, which scikit-learn's does not offer."""
    importance = (truth @ truth.sum(axis=0)) ** -RARE_LABEL_BOOST
    importance = importance[:, None] / importance.mean()
    shape = (features.shape[1], len(LABELS))

    def loss_and_gradient(flat: Doubles) -> tuple[float, Doubles]:
        logs = log_softmax(offsets + features @ flat.reshape(shape), axis=1)
        gradient = (features.T @ (importance * (np.exp(logs) - truth))).ravel() + PENALTY * flat
        return -(importance * truth * logs).sum() + PENALTY / 2 * flat @ flat, gradient

    best: Doubles = minimize(loss_and_gradient, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B").x
    return best.reshape(shape)
