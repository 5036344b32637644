"""Linking by names as people write them. docs/linking.md explains the method."""

import gc
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self

from entities.linking.base import KEYWORD, EntityRecord, Link
from entities.linking.context import Context
from entities.linking.forms import Forms
from entities.linking.keywords import KeywordFinder
from entities.linking.odds import Usage
from entities.linking.sightings import Capitals, read
from entities.linking.spotting import Spotter
from entities.linking.words import plain_words
from monitoring.text.cleaning import fold
from monitoring.text.prepared import PreparedText

_NEGLIGIBLE = 0.02


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Fitting makes very many small objects and drops few. Searching them for garbage would add half to its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@dataclass
class NameLinker:
    """A link's score estimates the chance that the text means the entity, and must be above `threshold`."""

    threshold: float = 0.5

    @_without_collecting()
    def fit(self, catalogue: Sequence[EntityRecord], sample: Sequence[PreparedText]) -> Self:
        keywords = [entity for entity in catalogue if entity.kind == KEYWORD]
        self.keywords_ = KeywordFinder(keywords) if keywords else None
        self.blocked_ = {entity.key: _any_of(entity.blocked) for entity in catalogue if entity.blocked}

        forms = Forms([entity for entity in catalogue if entity.kind != KEYWORD])
        self.spotter_ = Spotter(forms, Counter(text.language for text in sample))
        self.capitals_ = Capitals(text.text for text in sample)
        # The same texts usually come to be linked next.
        self.readings_ = {text: read(text, self.spotter_, self.capitals_) for text in sample}
        looks = Counter(sighting.look for reading in self.readings_.values() for sighting in reading.sightings)
        self.context_ = Context(Usage(forms, looks, len(sample)))
        return self

    def link(self, texts: Sequence[PreparedText]) -> list[list[Link]]:
        return [self._links(text) for text in texts]

    def _links(self, text: PreparedText) -> list[Link]:
        by_entity = defaultdict(list)
        for link in self._candidates(text):
            if link.entity in self.blocked_:
                link = _without(link, self.blocked_[link.entity], text.text)
            if link.spans:
                by_entity[link.entity].append(link)
        return sorted(map(_merged, by_entity.values()), key=lambda link: (link.spans, -link.score))

    def _candidates(self, text: PreparedText) -> Iterator[Link]:
        reading = self.readings_.get(text) or read(text, self.spotter_, self.capitals_)
        if reading.sightings:
            for subject, sighting, chance, reason in self.context_.findings(reading):
                if subject.entity and chance > max(self.threshold, _NEGLIGIBLE):
                    yield Link(subject.entity.key, (sighting.span,), chance, reason)
        if self.keywords_:
            yield from (link for link in self.keywords_.links(text) if link.score > self.threshold)


def _any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    """Finds the phrases in folded text, spaced in any way or run together in a tag."""
    spelt = (r"[\W_]*".join(map(re.escape, plain_words(phrase))) for phrase in sorted(phrases, key=len, reverse=True))
    return re.compile(rf"[#@]?\b(?:{'|'.join(spelt)})\b")


def _without(link: Link, blocked: re.Pattern[str], text: str) -> Link:
    """Only spans that lie within a blocked phrase go, so blocking a first name keeps the full one."""
    barred = [match.span() for match in blocked.finditer(fold(text))]
    spans = tuple(span for span in link.spans if not any(start <= span[0] and span[1] <= end for start, end in barred))
    return Link(link.entity, spans, link.score, link.reason)


def _merged(links: list[Link]) -> Link:
    """The best of an entity's links, with the spans of them all."""
    if len(links) == 1:
        return links[0]
    best = max(links, key=lambda link: link.score)
    spans: list[tuple[int, int]] = []
    for start, end in sorted(span for link in links for span in link.spans):
        if spans and start < spans[-1][1]:
            start, end = spans[-1][0], max(end, spans.pop()[1])
        spans.append((start, end))
    return Link(best.entity, tuple(spans), best.score, best.reason)
