"""Which post an annotator gets next.

A digest is as good as a random number, so the texts with the lowest digests are a random sample that an index finds
at once, however large the event.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Abs

from analytics.models import Annotation, Labelling, Queue, Round, Sentiment
from analytics.truth.claims import claim
from analytics.truth.labels import MEASURING
from entities.models import Entity
from monitoring.models import Event, Post, Text

GOALS = {Queue.RANDOM: 400, Queue.UNSURE: 200}  # 400 labels measure an accuracy to within five points
UNSURE_AMONG = 5000


@dataclass(frozen=True)
class Worklist:
    """A queue as one annotator sees it."""

    event: Event
    user: User
    queue: Queue
    entity: Entity | None = None

    def next_post(self) -> Post | None:
        digest = claim(self.event, self.user, self._first_free)
        return None if digest is None else post_with(self.event, digest)

    def progress(self) -> tuple[int, int]:
        """How many texts the team has done, and how many to aim for."""
        labels = self.event.annotations.exclude(round=Round.SKIP)
        if self.entity:
            texts = Text.objects.filter(mentions__entity=self.entity)
            return texts.filter(digest__in=labels.values("digest")).count(), self.entity.mentions.count()
        queues = MEASURING if self.queue == Queue.RANDOM else [self.queue]
        done = labels.filter(queue__in=queues).exclude(sentiment="").values("digest").distinct().count()
        if self.queue == Queue.CHECK:
            return done, done + unchecked(self.event).count()
        return done, max(done, self.event.texts.all()[: GOALS[self.queue]].count())

    def _first_free(self, taken: Collection[int]) -> int | None:
        skipped = _history(self.event).filter(annotator=self.user, round=Round.SKIP)
        is_open = ~Q(digest__in=taken) & ~Q(Exists(skipped))
        if self.queue == Queue.CHECK:
            return _first(unchecked(self.event).filter(is_open).exclude(annotator=self.user).order_by("pk"))
        if self.queue == Queue.RANDOM:
            is_unseen = ~Exists(_history(self.event).filter(annotator=self.user))
            doubles = _awaiting_second_opinion(self.event).filter(is_open, is_unseen).order_by("pk")
            return _first(doubles) or _first(_not_yet_sampled(self.event).filter(is_open).order_by("digest"))

        is_open &= ~Q(Exists(_history(self.event).exclude(round=Round.SKIP)))
        if self.entity:
            return _first(self.entity.mentions.annotate(digest=F("text__digest")).filter(is_open).order_by("pk"))
        # From the other end of the digests, to leave the random sample alone.
        pool = self.event.texts.filter(is_open).order_by("-digest")[:UNSURE_AMONG]
        findings = Sentiment.objects.filter(text__in=pool).annotate(digest=F("text__digest"))
        return _first(findings.order_by("confidence", "digest"))


def post_with(event: Event, digest: int) -> Post | None:
    """The post that stands for a text: its original, where the event has it."""
    posts = Post.objects.filter(text__event=event, text__digest=digest)
    return posts.select_related("text", "author").order_by("is_repost", "pk").first()


def unchecked(event: Event) -> QuerySet[Annotation]:
    """First labels that wait for the second round."""
    if not Labelling.of(event).second_round:
        return event.annotations.none()
    later = _history(event).filter(pk__gt=OuterRef("pk"))
    return _first_labels(event).exclude(Exists(later.filter(round__in=[Round.CHECK, Round.FIRST])))


def _not_yet_sampled(event: Event) -> QuerySet[Text]:
    """Texts labelled in other queues stay in, or the sample would lack just the hard ones."""
    sampled = _history(event).filter(queue__in=MEASURING)
    is_done = Q(Exists(sampled.exclude(sentiment="")))
    if event.entities.exists():  # and a file may have given only the sentiment
        is_done &= Q(Exists(sampled.filter(Q(round=Round.FIRST) | Q(entities__isnull=False))))
    return event.texts.exclude(is_done)


def _awaiting_second_opinion(event: Event) -> QuerySet[Annotation]:
    doubled = _history(event).filter(round=Round.DOUBLE)
    chosen = _first_labels(event).alias(percentile=Abs(F("digest") % 100))
    chosen = chosen.filter(queue=Queue.RANDOM, percentile__lt=Labelling.of(event).double_percent)
    return chosen.exclude(Exists(doubled))


def _first_labels(event: Event) -> QuerySet[Annotation]:
    return event.annotations.filter(Exists(event.texts.filter(digest=OuterRef("digest"))), round=Round.FIRST)


def _history(event: Event) -> QuerySet[Annotation]:
    """Of the outer query's text."""
    return event.annotations.filter(digest=OuterRef("digest"))


def _first(rows: QuerySet[Any]) -> int | None:
    digest: int | None = rows.values_list("digest", flat=True).first()
    return digest
