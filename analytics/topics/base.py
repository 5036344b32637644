from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from monitoring.text.prepared import PreparedText

NO_TOPIC = -1
TYPICAL_TEXTS = 60  # that a topic is described from

Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
# What a method froze at its last fit. Plain arrays, so it can be stored, and none of anyone's words.
Memory = Mapping[str, NDArray[Any]]


@dataclass(frozen=True)
class Message:
    """A distinct text, with when and how often it was posted."""

    text: PreparedText
    time: float = 0.0  # of its first post, in seconds since 1970
    posts: int = 1


class Grouping(NamedTuple):
    """For each message, its topic's number or `NO_TOPIC`, and how typical of that topic it is, from 0 to 1."""

    topics: Integers
    scores: Floats

    @classmethod
    def without_topics(cls, size: int) -> Self:
        return cls(np.full(size, NO_TOPIC), np.zeros(size))


class Description(NamedTuple):
    title: str
    keywords: list[str]
    quoted: int  # the position of the message whose words the title uses


class TopicMethod(Protocol):
    """The same messages in the same order always give the same result."""

    def fit(self, messages: Sequence[Message], names: Sequence[str] = ()) -> tuple[Grouping, Memory]:
        """Find topics, numbered from 0 without gaps. `names` are the catalogue's titles."""

    def assign(self, memory: Memory, messages: Sequence[Message]) -> Grouping:
        """Place messages in the known topics. A message's place does not depend on the others given."""

    def extend(self, memory: Memory, messages: Sequence[Message], placed: Grouping) -> tuple[Grouping, Memory]:
        """Look among recent messages for stories that `placed` has missed. New topics take the next numbers."""

    def describe(self, memory: Memory, members: Sequence[Message]) -> Description:
        """Name a topic from some of its messages, the most typical first."""
