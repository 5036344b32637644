"""Labelled posts beside the machine's own reading of them, and which of them may be used for what."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import batched, chain

from analytics.models import Improvement
from analytics.readings import Reading, read_texts
from analytics.truth.labels import Labels, labelled_texts
from monitoring.models import Event
from monitoring.text.cleaning import clean, digest, fold
from monitoring.text.tokens import words

FOLDS = 5
TUNING_FOLD = 0  # the paper's 20%
HELD_OUT_FOLDS = (3, 4)


@dataclass(frozen=True)
class Example:
    digest: int
    source_id: str
    about: str
    labels: Labels
    for_measuring: Labels
    machine: Reading
    wording: int  # shared by copies, even if their links, handles or case differ

    @property
    def fold(self) -> int:
        return self.wording % FOLDS

    @property
    def true_entities(self) -> frozenset[str]:
        return frozenset(self.labels.entities or ())

    @property
    def found_entities(self) -> frozenset[str]:
        return frozenset(entity.key for entity in self.machine.entities)


def labelled_examples(event: Event) -> list[Example]:
    """Labels of texts and entities that the event no longer has are left out."""
    labelled = labelled_texts(event.annotations.all())
    keys = set(event.entities.values_list("key", flat=True))
    examples = []
    for batch in batched(labelled, 2000):
        texts = list(event.texts.filter(digest__in=batch).order_by("digest").values_list("pk", "digest", "about"))
        readings = read_texts(event, [pk for pk, _, _ in texts], corrected=False)
        for pk, key, about in texts:
            if machine := readings.get(pk):
                wording = digest(" ".join(words(fold(clean(machine.content)))))
                examples += [
                    Example(
                        key,
                        post.source_id,
                        about,
                        post.labels.within(keys),
                        post.for_measuring.within(keys),
                        machine,
                        wording,
                    )
                    for post in labelled[key]
                ]
    return examples


def fair_test(event: Event, examples: Sequence[Example], stage: str) -> list[Example]:
    """With only the labels that can measure a stage: chosen without regard to it, and never used to teach it."""
    applied = event.improvements.filter(stage=stage, state=Improvement.State.APPLIED)
    learnt = set(chain.from_iterable(applied.values_list("learnt_from", flat=True)))
    return [replace(each, labels=each.for_measuring) for each in examples if each.wording not in learnt]


def with_links(examples: Sequence[Example]) -> list[Example]:
    return [each for each in examples if each.labels.entities is not None]


def with_sentiment(examples: Sequence[Example]) -> list[Example]:
    return [each for each in examples if each.labels.sentiment]


def wordings(examples: Sequence[Example]) -> list[int]:
    return [each.wording for each in examples]
