"""Choose, on validation posts, how much the n-grams and each stage of the network count."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from analytics.neural import Floats
from analytics.sentiment.base import LABELS
from analytics.sentiment.evidence import QUESTIONS
from analytics.sentiment.neural import MIXING_FILE, STAGE_FILES, NeuralClassifier
from training.sentiment.corpus import Example


def calibrate(examples: Sequence[Example]) -> None:
    """Minimise the log loss, which also makes the probabilities calibrated."""
    by_passage, evidence = NeuralClassifier(margin=1).read([example.passage for example in examples])
    rows = [
        (example.source, label if len(own) == 1 else None)
        for example, own in zip(examples, by_passage, strict=True)
        for window in own
        for label in (example.label, *(example.toward[target] for target in window.mentions))
    ]
    sources = len(STAGE_FILES) + 1
    mixing = np.zeros((sources, sources, len(QUESTIONS)), dtype=np.float32)
    for question in QUESTIONS:
        chosen = {
            row: (source, label)
            for row, (source, label) in enumerate(rows)
            if label and evidence.questions[row] == question
        }
        sizes, shares = Counter(source for source, _ in chosen.values()), Counter(chosen.values())
        balance = np.array([sizes[pair[0]] / shares[pair] for pair in chosen.values()])
        labels = np.array([LABELS.index(label) for _, label in chosen.values()])
        for stages in range(sources):
            so_far = evidence.logits[list(chosen), : stages + 1]
            mixing[stages, : stages + 1, question] = _best_weights(so_far, labels, balance)
    np.save(MIXING_FILE, mixing)


def _best_weights(evidence: Floats, labels: NDArray[np.int_], balance: NDArray[np.float64]) -> NDArray[np.float64]:
    def loss(weights: NDArray[np.float64]) -> float:
        likelihoods = log_softmax(weights @ evidence, axis=1)[np.arange(len(labels)), labels]
        # The stages say much the same, so without a small penalty noise would pick among them.
        return float(-np.average(likelihoods, weights=balance) + 0.005 * weights @ weights)

    sources = evidence.shape[1]
    return np.asarray(minimize(loss, np.full(sources, 1 / sources), bounds=[(0, None)] * sources).x)
