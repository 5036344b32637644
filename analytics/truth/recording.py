"""The one way to add or take back a label. Each keeps the text's verdict, and so the summaries, in step."""

from collections.abc import Iterable
from itertools import batched

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from analytics.models import Annotation, Queue, Round, Verdict
from analytics.truth.labels import Labels, consensus, labelled_texts
from monitoring.errors import InputError
from monitoring.jobs.queueing import request_analysis
from monitoring.models import Change, Event, Post

BATCH_SIZE = 2000


@transaction.atomic
def record(event: Event, user: User, queue: Queue, post: Post, labels: Labels, note: str = "") -> Annotation:
    """Save what `user` says of a post's text. Empty `labels` skip it."""
    event.lock()
    annotation = event.annotations.create(
        digest=post.text.digest,
        source_id=post.source_id,
        annotator=user,
        queue=queue,
        round=_round(event, user, queue, post.text.digest) if labels else Round.SKIP,
        note=note,
        **vars(labels),
    )
    event.claims.filter(annotator=user).delete()
    update_verdicts(event, [annotation.digest])
    return annotation


@transaction.atomic
def take_back(event: Event, user: User, queue: Queue) -> Annotation:
    """Delete the user's latest annotation in a queue, and return it."""
    event.lock()
    latest = event.annotations.filter(annotator=user, queue=queue).order_by("pk").last()
    if latest is None:
        raise InputError(_("There is nothing to undo."))
    later = event.annotations.filter(digest=latest.digest, pk__gt=latest.pk, round__in=[Round.CHECK, Round.DOUBLE])
    if latest.round == Round.FIRST and later.exists():
        raise InputError(_("Someone has already gone over your last label, so it cannot be undone."))
    latest.delete()
    update_verdicts(event, [latest.digest])
    return latest


def update_verdicts(event: Event, digests: Iterable[int]) -> None:
    for batch in batched(digests, BATCH_SIZE):
        texts = labelled_texts(event.annotations.filter(digest__in=batch))
        decided = {digest: consensus(posts) for digest, posts in texts.items()}
        event.verdicts.filter(digest__in=batch).delete()
        Verdict.objects.bulk_create(
            Verdict(event=event, digest=digest, sentiment=final.sentiment, entities=final.entities, toward=final.toward)
            for digest, final in decided.items()
            if final
        )
        Change.note(event, Change.Subject.TEXTS, event.texts.filter(digest__in=batch).values_list("pk", flat=True))
    request_analysis(event)


def _round(event: Event, user: User, queue: Queue, digest: int) -> Round:
    first = event.annotations.filter(digest=digest, round=Round.FIRST).order_by("pk")
    if queue == Queue.CARD:
        return Round.CORRECTION
    if queue == Queue.CHECK:
        if first.values_list("annotator", flat=True).last() == user.pk:
            raise InputError(_("Another person has to check your label."))
        return Round.CHECK
    if queue == Queue.RANDOM and first.filter(queue=queue).exclude(annotator=user).exists():
        return Round.DOUBLE
    return Round.FIRST
