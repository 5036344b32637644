"""What every live method takes and gives. Times are seconds since 1970."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

from monitoring.text.prepared import PreparedText

Status = Literal["new", "past", "spam"]
Pair = tuple[str, str]
State = dict[str, Any]  # lists, strings and numbers only

LISTED_POSTS = 100


class Message(NamedTuple):
    id: int
    time: float
    text: PreparedText
    author: int | None = None
    is_repost: bool = False


@dataclass(frozen=True)
class Finding:
    """One topic of a window."""

    keywords: list[str]
    status: Status
    story: str  # shared by a new topic and its repeats
    size: int
    posts: list[int]  # at most `LISTED_POSTS`; the most typical first


@dataclass(frozen=True)
class Report:
    """A closed window: the posts from `start` up to, but not including, `end`."""

    start: int
    end: int
    posts: int
    findings: list[Finding]
    pairs: list[Pair] = field(default_factory=list)  # keywords to collect during the next window
    is_cut_short: bool = False  # closed only because the posts ran out


class Watch(Protocol):
    """A method at work on one stream. How the stream is cut into calls never changes the reports."""

    def feed(self, messages: Sequence[Message], until: int) -> list[Report]:
        """Take the next messages in time order, then let the clock run to `until`, which is past them all."""

    def finish(self) -> list[Report]:
        """Close the open window, as the clock would if no more posts came."""

    def state(self) -> State:
        """Enough for `Detector.watch` to go on from here."""


class Detector(Protocol):
    def watch(self, catalogue: Sequence[str] = (), state: State | None = None) -> Watch:
        """Start on a stream, or go on from `state`. `catalogue` holds the names of the event's entities."""
