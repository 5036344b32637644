"""Run a method, with any settings, on the labelled texts alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from analytics.evaluation.examples import TUNING_FOLD, Example, wordings
from analytics.evaluation.measures.intervals import Estimate
from analytics.evaluation.measures.links import link_f1, link_scores
from analytics.methods import build_method
from analytics.models_in_use import Models
from analytics.sentiment.base import Passage, SentimentClassifier
from entities.linking.base import Link

LINK_THRESHOLDS = [step / 20 for step in range(1, 20)]  # θ1
NEUTRAL_THRESHOLDS = [0.0, 0.00025, 0.0005, 0.001, 0.0015, 0.002, 0.003, 0.004, 0.006, 0.008, 0.01, 0.015, 0.02]  # θ3


@dataclass(frozen=True)
class LinkingTrial:
    """Each example's links whatever their score, so that any threshold can be tried afterwards."""

    examples: Sequence[Example]
    candidates: Sequence[Sequence[Link]]

    @classmethod
    def run(
        cls, models: Models, examples: Sequence[Example], methods: Mapping[str, str], learnt: object = None
    ) -> Self:
        # The linker is fitted here, as a changed copy of `models` would prepare its sample all over again.
        catalogue = replace(models, adaptation={"linking": learnt or {}}).catalogue
        linker = build_method({**methods, "linking.threshold": "0"}, "linking")
        found = linker.fit(catalogue, list(models.sample.values())).link(
            [models.prepare(each.machine.content) for each in examples]
        )
        given = [[Link(each.about, (), 1.0, "")] if each.about in models.entity_ids else [] for each in examples]
        return cls(examples, [links + more for links, more in zip(found, given, strict=True)])

    def only(self, wanted: Callable[[Example], bool]) -> Self:
        kept = [number for number, each in enumerate(self.examples) if wanted(each)]
        return type(self)([self.examples[n] for n in kept], [self.candidates[n] for n in kept])

    def links(self, threshold: float) -> list[list[Link]]:
        return [[link for link in links if link.score > threshold] for links in self.candidates]

    def f1(self, threshold: float) -> float:
        return link_f1(*self._sides(threshold))

    def scores(self, threshold: float) -> dict[str, Estimate]:
        return link_scores(*self._sides(threshold), wordings(self.examples))

    def tuned_threshold(self, usual: float) -> float:
        """The one with the best F1 on 20% of the labels, as in the paper. Of equals, the nearest to the `usual`."""
        tuning = self.only(lambda each: each.fold == TUNING_FOLD)
        return max([usual, *LINK_THRESHOLDS], key=lambda threshold: (tuning.f1(threshold), -abs(threshold - usual)))

    def _sides(self, threshold: float) -> tuple[list[frozenset[str]], list[set[str]]]:
        found = [{link.entity for link in links} for links in self.links(threshold)]
        return [each.true_entities for each in self.examples], found


def passage(models: Models, example: Example) -> Passage:
    mentions = {entity.key: [(start, end) for start, end in entity.spans] for entity in example.machine.entities}
    return models.passage(example.machine.content, example.machine.language, mentions)


def judged(models: Models, classifier: SentimentClassifier, examples: Sequence[Example]) -> list[tuple[str, str]]:
    """Each example's true label, and the classifier's."""
    passages = {each.digest: passage(models, each) for each in examples}
    judgements = dict(zip(passages, classifier.classify(list(passages.values())), strict=True))
    return [(each.labels.sentiment, judgements[each.digest].overall.label) for each in examples]
