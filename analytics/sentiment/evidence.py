"""What the n-grams and each stage of the network have said about a run of windows, and what that adds up to."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from analytics.neural import Floats
from analytics.neural.vocabulary import MAX_PIECES
from analytics.sentiment.base import LABELS
from analytics.sentiment.masking import Window

Indexes = NDArray[np.intp]

# The n-grams read the whole post, so they say much about its only subject and little about one part of it.
POST, ONLY_TARGET, PART = QUESTIONS = range(3)


class Evidence:
    """A row for each question: a window's own sentiment, then that toward each of its targets.

    `mixing` weighs each source (the n-grams, then each stage), by how many stages have run and by question.
    """

    def __init__(self, windows: Sequence[Window], ngram_logits: Floats, mixing: Floats) -> None:
        rows: list[tuple[int, int, Sequence[int]]] = []
        for number, window in enumerate(windows):
            toward = ONLY_TARGET if window.has_one_subject else PART
            rows += [(number, POST, ()), *((number, toward, places) for places in window.mentions.values())]
        self.windows = np.array([number for number, _, _ in rows], dtype=np.intp)
        self.questions = np.array([question for _, question, _ in rows], dtype=np.intp)
        self.stages_run = np.zeros(len(rows), dtype=np.intp)
        self.logits = np.zeros((len(rows), len(mixing), len(LABELS)), dtype=np.float32)
        self.logits[:, 0] = ngram_logits[self.windows]
        self._mixing = mixing
        self._mentions = np.zeros((len(rows), MAX_PIECES + 2, 1), dtype=np.float32)
        for row, (_, _, places) in enumerate(rows):
            for place in places:
                self._mentions[row, place + 1] = 1 / len(places)

    def add(self, windows: Indexes, scores: Floats) -> None:
        """Take a stage's scores: each piece's vote on the post, its vote on all mentions, and its own logits."""
        owners, rows = self._rows(windows)
        votes = scores.mean(axis=1)[owners]
        own = (self._mentions[rows, : scores.shape[1]] * scores[owners, :, 6:]).sum(axis=1)
        self.stages_run[rows] += 1
        is_post = self.questions[rows, None] == POST
        self.logits[rows, self.stages_run[rows]] = np.where(is_post, votes[:, :3], votes[:, 3:6] + own)

    def probabilities(self, rows: Indexes | slice = slice(None)) -> Floats:
        weights = self._mixing[self.stages_run[rows], :, self.questions[rows], None]
        probabilities: Floats = softmax((weights * self.logits[rows]).sum(axis=1), axis=1)
        return probabilities

    def in_doubt(self, windows: Indexes, margin: float) -> NDArray[np.bool_]:
        """For each of these windows: whether, in any row, the likeliest label leads by no more than `margin`."""
        owners, rows = self._rows(windows)
        ranked = np.sort(self.probabilities(rows))
        return np.bincount(owners, ranked[:, 2] - ranked[:, 1] <= margin, len(windows)) > 0

    def _rows(self, windows: Indexes) -> tuple[Indexes, Indexes]:
        """The rows of these windows, each with its window's place among them."""
        first, after = np.searchsorted(self.windows, [windows, windows + 1])
        owners = np.repeat(np.arange(len(windows)), after - first)
        return owners, first[owners] + np.arange(len(owners)) - np.searchsorted(owners, owners)
