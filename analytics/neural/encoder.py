"""Sentence vectors: posts that mean the same lie close together, whatever their language."""

from collections.abc import Sequence

import numpy as np

from analytics.neural import WEIGHTS, Floats
from analytics.neural.runtime import graph, run_batches
from analytics.neural.vocabulary import MAX_PIECES, vocabulary
from analytics.neural.wording import plain

ENCODER_FILE = WEIGHTS / "encoder.onnx"
DIMENSIONS = 384


def embed(texts: Sequence[str]) -> Floats:
    """One unit-length row for each raw post. A long post is known by its first `MAX_PIECES` word pieces."""
    encoder = graph(ENCODER_FILE)

    def mean_states(_: list[int], vectors: Floats) -> Floats:
        means: Floats = encoder.run(["states"], {"input": vectors})[0].mean(axis=1)
        return means

    rows = run_batches(mean_states, [vocabulary().encode(plain(text))[:MAX_PIECES] for text in texts])
    matrix = np.array(rows, dtype=np.float32).reshape(-1, DIMENSIONS)
    matrix /= np.linalg.norm(matrix, axis=1, keepdims=True)
    return matrix
