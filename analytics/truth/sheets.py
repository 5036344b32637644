"""What an annotator sees of a post: the answers that the form starts with, and what others said."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from analytics.models import Annotation, Label, Queue, Round
from analytics.readings import Reading, read_texts
from analytics.truth.labels import Labels
from monitoring.models import Event, Post


@dataclass(frozen=True)
class Target:
    key: str
    title: str
    label: str

    @property
    def label_name(self) -> str:
        return label_name(self.label)


@dataclass(frozen=True)
class Sheet:
    post: Post
    sentiment: str
    targets: Sequence[Target]
    note: str
    others: Sequence[tuple[Annotation, Sequence[Target]]]


def sheet_for(event: Event, queue: Queue, post: Post, undone: Annotation | None = None) -> Sheet:
    labels = Labels.of(undone) if undone and undone.round != Round.SKIP else _starting_labels(event, queue, post)
    others = []
    if queue in (Queue.CHECK, Queue.CARD):
        history = event.annotations.filter(digest=post.text.digest).exclude(round=Round.IMPORT).order_by("pk")
        others = [(act, targets(event, Labels.of(act))) for act in history.select_related("annotator")]
    return Sheet(post, labels.sentiment, targets(event, labels), undone.note if undone else "", others)


def labels_in(reading: Reading) -> Labels:
    toward = {entity.key: entity.sentiment for entity in reading.entities if entity.sentiment}
    return Labels(reading.sentiment or "", tuple(sorted(entity.key for entity in reading.entities)), toward)


def current_labels(event: Event, post: Post) -> Labels:
    """As the summaries have them."""
    return labels_in(read_texts(event, [post.text_id])[post.text_id])


def targets(event: Event, labels: Labels) -> list[Target]:
    entities = event.entities.filter(key__in=labels.entities or list(labels.toward)).values_list("key", "title")
    return [Target(key, title, labels.toward.get(key, "")) for key, title in entities]


def label_name(label: str | None) -> str:
    return str(Label(label).label) if label else ""


def _starting_labels(event: Event, queue: Queue, post: Post) -> Labels:
    if queue == Queue.RANDOM:
        return Labels(entities=(post.text.about,))  # which the upload said, not the machine
    labels = current_labels(event, post)
    # Where the model is guessing, its guess would only sway the annotator.
    return replace(labels, sentiment="", toward={}) if queue == Queue.UNSURE else labels
