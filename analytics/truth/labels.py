"""What holds now about each labelled post, worked out from the history of annotations."""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import attrgetter

from django.db.models import QuerySet

from analytics.models import Annotation, Queue, Round

MEASURING = (Queue.RANDOM, Queue.FILE)
NOT_DECIDING = (Round.SKIP, Round.DOUBLE)


@dataclass(frozen=True)
class Labels:
    """Any part may be missing. `entities` is None then, since no entities is an answer too."""

    sentiment: str = ""
    entities: tuple[str, ...] | None = None  # sorted catalogue ids
    toward: Mapping[str, str] = field(default_factory=dict)
    topic: str = ""

    @classmethod
    def of(cls, annotation: Annotation) -> Labels:
        entities = None if annotation.entities is None else tuple(annotation.entities)
        return cls(annotation.sentiment, entities, annotation.toward, annotation.topic)

    def __bool__(self) -> bool:
        return self != Labels()

    def __or__(self, newer: Labels) -> Labels:
        return Labels(
            newer.sentiment or self.sentiment,
            self.entities if newer.entities is None else newer.entities,
            {**self.toward, **newer.toward},
            newer.topic or self.topic,
        )

    def __sub__(self, known: Labels) -> Labels:
        """The parts that say something other than `known`."""
        return Labels(
            "" if self.sentiment == known.sentiment else self.sentiment,
            None if self.entities == known.entities else self.entities,
            {key: label for key, label in self.toward.items() if known.toward.get(key) != label},
            "" if self.topic == known.topic else self.topic,
        )

    def within(self, keys: Container[str]) -> Labels:
        """Without the entities that have left the catalogue."""
        entities = self.entities and tuple(key for key in self.entities if key in keys)
        return replace(
            self, entities=entities, toward={key: label for key, label in self.toward.items() if key in keys}
        )

    def revised(self, newer: Labels) -> Labels:
        """A person who decides the entities also drops the opinions of any others."""
        return (self if newer.entities is None else replace(self, toward={})) | newer


@dataclass
class LabelledPost:
    digest: int
    source_id: str
    queue: str
    labels: Labels
    imported: Labels = field(default_factory=Labels)  # as the files last had it
    sampled: Labels = field(default_factory=Labels)  # as a measuring queue first had it
    note: str = ""

    @property
    def for_measuring(self) -> Labels:
        """The final labels, without parts that were only added because the machine looked wrong or unsure."""
        has_entities = self.sampled.entities is not None
        return Labels(
            self.labels.sentiment if self.sampled.sentiment else "",
            self.labels.entities if has_entities else None,
            self.labels.toward if self.sampled.toward or (has_entities and self.queue == Queue.RANDOM) else {},
            self.labels.topic,
        )


def labelled_texts(annotations: QuerySet[Annotation]) -> dict[int, list[LabelledPost]]:
    """By digest. A file may label copies of a text differently; what a person says in the tool holds for them all."""
    history = annotations.exclude(round__in=NOT_DECIDING).order_by("digest", "pk")
    return {digest: _replay(acts) for digest, acts in groupby(history.iterator(), attrgetter("digest"))}


def consensus(posts: Collection[LabelledPost]) -> Labels:
    """One answer for a text: for each part, the one that most of its posts have."""
    answers = [post.labels for post in posts]
    targets = dict.fromkeys(key for each in answers for key in each.toward)
    return Labels(
        _commonest([each.sentiment for each in answers if each.sentiment], ""),
        _commonest([each.entities for each in answers if each.entities is not None], None),
        {key: _commonest([each.toward[key] for each in answers if key in each.toward], "") for key in targets},
    )


def _replay(history: Iterable[Annotation]) -> list[LabelledPost]:
    posts: dict[str, LabelledPost] = {}
    by_people = Labels()
    for act in history:
        labels = Labels.of(act)
        if act.round in (Round.FIRST, Round.IMPORT) or not posts:
            post = posts.setdefault(act.source_id, LabelledPost(act.digest, act.source_id, act.queue, by_people))
            if act.queue in MEASURING:
                post.queue, post.sampled = act.queue, post.sampled | labels
        if act.round == Round.IMPORT:
            post.labels, post.imported, post.note = post.labels | labels, post.imported | labels, act.note or post.note
        else:
            by_people = by_people.revised(labels)
            for copy in posts.values():
                copy.labels, copy.note = copy.labels.revised(labels), act.note or copy.note
    return list(posts.values())


def _commonest[T](values: Sequence[T], default: T) -> T:
    return Counter(values).most_common(1)[0][0] if values else default
