from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, Self

from monitoring.text.prepared import PreparedText

KEYWORD = "keyword"  # the kind that links wherever its words occur


@dataclass(frozen=True)
class EntityRecord:
    """A catalogue entry. Mappings go by language code, with "" for a column that names no language."""

    key: str
    titles: Mapping[str, str]
    kind: str = "film"
    aliases: Sequence[str] = ()
    directors: Mapping[str, Sequence[str]] = field(default_factory=dict)
    cast: Mapping[str, Sequence[str]] = field(default_factory=dict)
    descriptions: Mapping[str, str] = field(default_factory=dict)
    properties: Mapping[str, str] = field(default_factory=dict)
    added_aliases: Sequence[str] = ()  # an organiser's own, so they are trusted
    blocked: Sequence[str] = ()  # phrases that never mean this entity


@dataclass(frozen=True, slots=True)
class Link:
    """A text means an entity. `spans` are the character ranges that say so, in order."""

    entity: str
    spans: tuple[tuple[int, int], ...]
    score: float
    reason: str


class Linker(Protocol):
    def fit(self, catalogue: Sequence[EntityRecord], sample: Sequence[PreparedText]) -> Self:
        """Learn the catalogue, and how this event's audience writes, from a frozen sample of its distinct texts."""

    def link(self, texts: Sequence[PreparedText]) -> list[list[Link]]:
        """At most one link per text and entity. A text's links do not depend on the other texts given."""
