"""The default method: a small multilingual transformer mixed with an n-gram model. See docs/sentiment.md."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import batched, chain
from pathlib import Path

import numpy as np

from analytics.neural import Floats
from analytics.neural.runtime import graph, run_batches
from analytics.sentiment.base import Judgement, Opinion, Passage
from analytics.sentiment.evidence import Evidence
from analytics.sentiment.masking import Window, mask, windows
from analytics.sentiment.ngrams import NgramModel

WEIGHTS = Path(__file__).parent / "weights"
NGRAMS_FILE, MIXING_FILE = WEIGHTS / "ngrams.npz", WEIGHTS / "mixing.npy"
STAGE_FILES = {depth: WEIGHTS / f"layers-to-{depth}.onnx" for depth in (4, 6, 8, 12)}

CHUNK = 4000  # Passages held in memory as n-grams and pieces at one time.
NGRAM_CAUTION = 0.45  # The n-grams answer alone only with this much more lead, as they can miss a negation.


@dataclass(frozen=True)
class NeuralClassifier:
    """A post leaves the network early once its likeliest labels lead by more than `margin`; at 1, none does."""

    margin: float = 0.3

    def __post_init__(self) -> None:
        if not 0 <= self.margin <= 1:
            raise ValueError("margin must be between 0 and 1")

    def classify(self, passages: Sequence[Passage]) -> list[Judgement]:
        judgements: list[Judgement] = []
        for chunk in batched(passages, CHUNK):
            by_passage, evidence = self.read(chunk)
            answers = iter(evidence.probabilities().tolist())
            judgements += (_judgement(passage, own, answers) for passage, own in zip(chunk, by_passage, strict=True))
        return judgements

    def read(self, passages: Sequence[Passage]) -> tuple[list[list[Window]], Evidence]:
        """Each passage's windows, and the evidence on all of those in turn."""
        masked = [mask(passage) for passage in passages]
        by_passage = [windows(each) for each in masked]
        flat = list(chain.from_iterable(by_passage))
        ngram_logits = _ngrams().logits([each.text for each in masked])
        evidence = Evidence(flat, ngram_logits.repeat([len(own) for own in by_passage], axis=0), _mixing())
        unsettled = np.flatnonzero(evidence.in_doubt(np.arange(len(flat)), self.margin + NGRAM_CAUTION))
        stages = [graph(path) for path in STAGE_FILES.values()]

        def read_batch(indexes: list[int], states: Floats) -> list[int]:
            batch = unsettled[indexes]
            for stage in stages:
                states, scores = stage.run(["states", "scores"], {"input": states})
                evidence.add(batch, scores)
                staying = evidence.in_doubt(batch, self.margin)
                if not staying.any():
                    break
                states, batch = states[staying], batch[staying]
            return indexes

        run_batches(read_batch, [flat[index].ids for index in unsettled])
        return by_passage, evidence


def _judgement(passage: Passage, own: list[Window], answers: Iterator[list[float]]) -> Judgement:
    """Average the windows' answers. A target that the post does not name gets the post's sentiment."""
    on_post: list[list[float]] = []
    on_targets: list[list[list[float]]] = [[] for _ in passage.targets]
    for window in own:
        post = next(answers)
        if window.judges_post:
            on_post.append(post)
        for target in window.mentions:
            on_targets[target].append(next(answers))
    return Judgement(_average(on_post), tuple(_average(each or on_post) for each in on_targets))


def _average(answers: list[list[float]]) -> Opinion:
    return Opinion.most_likely(sum(column) / len(answers) for column in zip(*answers, strict=True))


@cache
def _ngrams() -> NgramModel:
    with np.load(NGRAMS_FILE) as stored:
        return NgramModel(**{name: values.astype(np.float32) for name, values in stored.items()})


@cache
def _mixing() -> Floats:
    weights: Floats = np.load(MIXING_FILE)
    return weights
