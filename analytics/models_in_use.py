"""An event's linker and classifier: its chosen methods, its frozen statistics, and what its labels taught them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from analytics.faults import HARMLESS, without_faults
from analytics.methods import build_method, chosen_method
from analytics.models import Analysis
from analytics.sentiment.base import Passage, SentimentClassifier, Span, pointing_at
from entities.linking.base import KEYWORD, EntityRecord, Linker
from monitoring.models import Event
from monitoring.text.prepared import PreparedText, prepare

SAMPLE_SIZE = 20_000


@dataclass(frozen=True)
class Models:
    """Each part is built on first use. `dataclasses.replace` gives a candidate with other methods or adaptation."""

    event: Event
    methods: Mapping[str, str]
    adaptation: Mapping[str, Any]
    fitted_up_to: int
    _sampled: dict[str, PreparedText] = field(default_factory=dict)

    @classmethod
    def of(cls, event: Event) -> Models:
        analysis = Analysis.objects.filter(event=event).first() or Analysis()
        return cls(event, event.methods, analysis.adaptation, analysis.fitted_up_to)

    @cached_property
    def catalogue(self) -> list[EntityRecord]:
        learnt = self.adaptation.get("linking", {})
        return [
            replace(
                record,
                added_aliases=[*record.added_aliases, *learnt.get("aliases", {}).get(record.key, ())],
                blocked=[*record.blocked, *learnt.get("blocked", {}).get(record.key, ())],
            )
            for record in (entity.as_record() for entity in self.event.entities.order_by("key"))
        ]

    @cached_property
    def entity_ids(self) -> dict[str, int]:
        return dict(self.event.entities.values_list("key", "pk"))

    @cached_property
    def sample(self) -> dict[int, PreparedText]:
        """Texts from before the last refit. Taking them by digest makes the order of arrival irrelevant."""
        texts = self.event.texts.filter(pk__lte=self.fitted_up_to, fault="").order_by("digest")[:SAMPLE_SIZE]
        sample = without_faults(dict(texts.values_list("pk", "content")), self._prepare_all, HARMLESS.text)
        self._sampled.update((each.text, each) for each in sample.values())
        return sample

    @cached_property
    def linker(self) -> Linker | None:
        linker: Linker | None = build_method(self.methods, "linking")
        if not (linker and self.catalogue):
            return None
        return without_faults(self.sample, lambda texts: linker.fit(self.catalogue, list(texts.values())), HARMLESS)

    @cached_property
    def classifier(self) -> SentimentClassifier | None:
        classifier: SentimentClassifier | None = build_method(self.methods, "sentiment")
        state = self.adaptation.get("sentiment")
        # What was learnt corrects one method's mistakes, and would mislead another.
        if classifier and state and state["method"] == chosen_method(self.methods, "sentiment"):
            from analytics.sentiment.adaptation import Adapted

            return Adapted(classifier, state)
        return classifier

    def prepare(self, content: str) -> PreparedText:
        """Reuses the sample's tokens, where the linker has loaded it."""
        return self._sampled.get(content) or prepare(content, self.event.languages)

    def passage(self, content: str, language: str, mentions: Mapping[str, Sequence[Span]]) -> Passage:
        """`mentions` go by catalogue id."""
        targets = (pointing_at(spans) if key in self._keywords else tuple(spans) for key, spans in mentions.items())
        return Passage(content, language, tuple(targets))

    @cached_property
    def _keywords(self) -> set[str]:
        return set(self.event.entities.filter(kind=KEYWORD).values_list("key", flat=True))

    def _prepare_all(self, contents: dict[int, str]) -> dict[int, PreparedText]:
        return {text_id: self.prepare(content) for text_id, content in contents.items()}


def current_models(event: Event) -> Models:
    """The event's models, kept in this process until its revision moves on."""
    return _cached_models(*Event.objects.values_list("pk", "created", "revision").get(pk=event.pk))


@lru_cache(maxsize=4)
def _cached_models(event_id: int, *_version: object) -> Models:
    return Models.of(Event.objects.get(pk=event_id))
