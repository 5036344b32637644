"""What every sentiment method is given, and what it answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, Self

LABELS = ("negative", "neutral", "positive")

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Passage:
    """A post's raw text, its ISO 639-1 language (or "und"), and where it mentions each linked entity.

    The words in a span are a name, and no opinion. An entity has no span when the post is known to be about it without
    naming it.
    """

    text: str
    language: str
    targets: tuple[tuple[Span, ...], ...] = ()


def pointing_at(spans: Sequence[Span]) -> tuple[Span, ...]:
    """An empty span before each run of words, for a keyword: "scam" or "delay" means what it says."""
    inside_a_run = {end + 1 for _, end in spans}
    return tuple((start, start) for start, _ in spans if start not in inside_a_run)


@dataclass(frozen=True, slots=True)
class Opinion:
    """One of `LABELS`, with the probability of each of them in that order."""

    label: str
    probabilities: tuple[float, float, float]

    @classmethod
    def most_likely(cls, probabilities: Iterable[float]) -> Self:
        negative, neutral, positive = values = [float(value) for value in probabilities]
        return cls(LABELS[values.index(max(values))], (negative, neutral, positive))


@dataclass(frozen=True, slots=True)
class Judgement:
    """The sentiment of a passage as a whole, and toward each of its targets in order."""

    overall: Opinion
    toward: tuple[Opinion, ...]


class SentimentClassifier(Protocol):
    def classify(self, passages: Sequence[Passage]) -> list[Judgement]:
        """Judge each passage. Its result does not depend on the others in the call."""
