"""The default method: a small multilingual transformer mixed with an n-gram model. See docs/sentiment.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import softmax

from analytics.neural import Floats
from analytics.neural.runtime import graph, run_batches
from analytics.sentiment.base import Judgement, Opinion, Passage
from analytics.sentiment.masking import Window, mask, windows
from analytics.sentiment.ngrams import NgramModel

WEIGHTS = Path(__file__).parent / "weights"
NGRAMS_FILE, MIXING_FILE = WEIGHTS / "ngrams.npz", WEIGHTS / "mixing.npy"
STAGE_FILES = {depth: WEIGHTS / f"layers-to-{depth}.onnx" for depth in (4, 6, 8, 12)}

CHUNK = 4000  # Passages held in memory as n-grams and pieces at one time.
POST, ONLY_TARGET, ONE_OF_SEVERAL = QUESTIONS = range(3)


class Reading:
    """A window on its way through the network, with a row of logits for the post and for each target."""

    def __init__(self, window: Window, ngram_logits: Floats, targets: int) -> None:
        self.window = window
        self.questions = [POST] + [ONLY_TARGET if targets == 1 else ONE_OF_SEVERAL] * len(window.mentions)
        self.evidence = [np.tile(ngram_logits, (len(self.questions), 1))]

    def add(self, scores: Floats) -> None:
        """Take a stage's scores: each piece's vote on the post, its vote on all mentions, and its own logits."""
        votes, own = scores.mean(axis=0), scores[1:, 6:]
        toward = [votes[3:6] + own[places].mean(axis=0) for places in self.window.mentions.values()]
        self.evidence.append(np.array([votes[:3], *toward]))

    @property
    def stages_run(self) -> int:
        return len(self.evidence) - 1

    def probabilities(self) -> Floats:
        weights = _mixing()[self.stages_run - 1, : len(self.evidence)][:, self.questions, None]
        probabilities: Floats = softmax((weights * self.evidence).sum(axis=0), axis=1)
        return probabilities

    def lead(self) -> float:
        """How far the likeliest label is ahead of the next, in the most doubtful row."""
        ranked = np.sort(self.probabilities())
        return float((ranked[:, 2] - ranked[:, 1]).min())


@dataclass(frozen=True)
class NeuralClassifier:
    """A post leaves the network early once its likeliest labels lead by more than `margin`; at 1, none does."""

    margin: float = 0.3

    def __post_init__(self) -> None:
        if not 0 <= self.margin <= 1:
            raise ValueError("margin must be between 0 and 1")

    def classify(self, passages: Sequence[Passage]) -> list[Judgement]:
        judgements: list[Judgement] = []
        for start in range(0, len(passages), CHUNK):
            chunk = passages[start : start + CHUNK]
            judgements += map(_judgement, chunk, self.read(chunk))
        return judgements

    def read(self, passages: Sequence[Passage]) -> list[list[Reading]]:
        """The finished readings of each passage's windows."""
        masked = [mask(passage) for passage in passages]
        by_passage = [
            [Reading(window, logits, len(each.mentions)) for window in windows(each)]
            for each, logits in zip(masked, _ngrams().logits([each.text for each in masked]), strict=True)
        ]
        readings = [reading for group in by_passage for reading in group]
        stages = [graph(path) for path in STAGE_FILES.values()]

        def read_batch(indexes: list[int], states: Floats) -> list[Reading]:
            batch = doubtful = [readings[index] for index in indexes]
            for stage in stages:
                states, scores = stage.run(["states", "scores"], {"input": states})
                for reading, own_scores in zip(doubtful, scores, strict=True):
                    reading.add(own_scores)
                staying = [index for index, reading in enumerate(doubtful) if self._doubts(reading)]
                if not staying:
                    break
                states, doubtful = states[staying], [doubtful[index] for index in staying]
            return batch

        run_batches(read_batch, [reading.window.ids for reading in readings])
        return by_passage

    def _doubts(self, reading: Reading) -> bool:
        return self.margin == 1 or reading.lead() <= self.margin


def _judgement(passage: Passage, readings: list[Reading]) -> Judgement:
    """Average the windows' answers. A target that the post does not name gets the post's sentiment."""
    on_post: list[Floats] = []
    on_targets: list[list[Floats]] = [[] for _ in passage.targets]
    for reading in readings:
        post, *toward = reading.probabilities()
        if reading.window.judges_post:
            on_post.append(post)
        for target, answer in zip(reading.window.mentions, toward, strict=True):
            on_targets[target].append(answer)
    return Judgement(_average(on_post), tuple(_average(answers or on_post) for answers in on_targets))


def _average(answers: list[Floats]) -> Opinion:
    return Opinion.most_likely(np.add.reduce(answers) / len(answers))


@cache
def _ngrams() -> NgramModel:
    with np.load(NGRAMS_FILE) as stored:
        return NgramModel(**{name: values.astype(np.float32) for name, values in stored.items()})


@cache
def _mixing() -> Floats:
    """By last stage run, source of evidence (the n-grams, then each stage) and question: the evidence's weight."""
    weights: Floats = np.load(MIXING_FILE)
    return weights
