"""Run ONNX graphs over many texts, so that no text's result depends on the others."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
from onnxruntime import GraphOptimizationLevel, InferenceSession, SessionOptions

from analytics.neural import Floats
from analytics.neural.vocabulary import END, START, vocabulary

BATCH_PIECES = 512  # Small enough for a layer's values to stay in the processor's cache.


@cache
def graph(path: Path) -> InferenceSession:
    options = SessionOptions()
    options.intra_op_num_threads = 1  # A batch per thread is faster than several threads per batch.
    options.enable_mem_pattern = False  # It is kept per input shape, and ours keep changing.
    # The graphs are written fused. Left to itself the runtime adds SkipLayerNormalization, which is ten times slower.
    options.graph_optimization_level = GraphOptimizationLevel.ORT_DISABLE_ALL
    return InferenceSession(path, options, providers=["CPUExecutionProvider"])


def thread_count() -> int:
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return max(int(limit), 1) if limit.isdecimal() else os.cpu_count() or 1


def run_batches[Result](
    run: Callable[[list[int], Floats], Iterable[Result]], texts: Sequence[list[int]]
) -> list[Result]:
    """Call `run(indexes, vectors)` on batches of piece ids, and return its results in the order of `texts`.

    The texts of a batch have the same length, so nothing is padded.
    """
    words = vocabulary()

    def run_batch(indexes: list[int]) -> dict[int, Result]:
        vectors = words.vectors(np.array([[START, *texts[index], END] for index in indexes]))
        return dict(zip(indexes, run(indexes, vectors), strict=True))

    results: dict[int, Result] = {}
    with ThreadPoolExecutor(thread_count()) as pool:
        for batch in pool.map(run_batch, _batches(texts)):
            results |= batch
    return [results[index] for index in range(len(texts))]


def _batches(texts: Sequence[list[int]]) -> Iterator[list[int]]:
    by_length = defaultdict(list)
    for index, ids in enumerate(texts):
        by_length[len(ids) + 2].append(index)
    for length, indexes in sorted(by_length.items(), reverse=True):
        size = BATCH_PIECES // length
        yield from (indexes[start : start + size] for start in range(0, len(indexes), size))
