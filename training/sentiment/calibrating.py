"""Choose, on validation posts, how much the n-grams and each stage of the network count."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from analytics.neural import Floats
from analytics.sentiment.base import LABELS
from analytics.sentiment.neural import MIXING_FILE, QUESTIONS, STAGE_FILES, NeuralClassifier
from training.sentiment.corpus import Example


def calibrate(examples: Sequence[Example]) -> None:
    """Minimise the log loss, which also makes the probabilities calibrated."""
    mixing = np.zeros((len(STAGE_FILES), len(STAGE_FILES) + 1, len(QUESTIONS)), dtype=np.float32)
    readings = NeuralClassifier(margin=1).read([example.passage for example in examples])
    rows = [
        (question, example.source, LABELS.index(label), evidence)
        for example, (reading, *more) in zip(examples, readings, strict=True)
        if not more
        for question, label, evidence in zip(
            reading.questions, (example.label, *example.toward), np.stack(reading.evidence, axis=1), strict=True
        )
        if label
    ]
    for question in QUESTIONS:
        _, sources, labels, evidence = zip(*(row for row in rows if row[0] == question), strict=True)
        sizes, shares = Counter(sources), Counter(zip(sources, labels, strict=True))
        balance = np.array([sizes[pair[0]] / shares[pair] for pair in zip(sources, labels, strict=True)])
        for stage in range(len(STAGE_FILES)):
            so_far = np.array(evidence)[:, : stage + 2]
            mixing[stage, : stage + 2, question] = _best_weights(so_far, np.array(labels), balance)
    np.save(MIXING_FILE, mixing)


def _best_weights(evidence: Floats, labels: NDArray[np.int_], balance: NDArray[np.float64]) -> NDArray[np.float64]:
    def loss(weights: NDArray[np.float64]) -> float:
        likelihoods = log_softmax(weights @ evidence, axis=1)[np.arange(len(labels)), labels]
        # The stages say much the same, so without a small penalty noise would pick among them.
        return float(-np.average(likelihoods, weights=balance) + 0.005 * weights @ weights)

    sources = evidence.shape[1]
    return np.asarray(minimize(loss, np.full(sources, 1 / sources), bounds=[(0, None)] * sources).x)
