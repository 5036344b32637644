from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from entities.linking.base import EntityRecord, Link
from entities.linking.reasons import Reason
from monitoring.text.cleaning import fold
from monitoring.text.prepared import PreparedText
from monitoring.text.tokens import WORD, words


@dataclass
class NameLinker:
    """Links a text to the entities whose titles or aliases it holds."""

    threshold: float = 0.5

    def fit(self, catalogue: Sequence[EntityRecord], sample: Sequence[PreparedText]) -> Self:
        self.names_ = {
            tuple(words(fold(name))): entity.key
            for entity in catalogue
            for name in (*entity.titles.values(), *entity.aliases, *entity.added_aliases)
        }
        return self

    def link(self, texts: Sequence[PreparedText]) -> list[list[Link]]:
        return [self._links(text) for text in texts]

    def _links(self, text: PreparedText) -> list[Link]:
        found = list(WORD.finditer(fold(text.text)))
        tokens = tuple(match[0] for match in found)
        links = {}
        for start in range(len(tokens)):
            for end in range(start + 1, min(start + 6, len(tokens)) + 1):
                if key := self.names_.get(tokens[start:end]):
                    links[key] = Link(key, ((found[start].start(), found[end - 1].end()),), 1.0, Reason.NAME)
        return list(links.values())
