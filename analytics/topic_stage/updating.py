"""The pipeline's topic stage. It computes outside transactions, and can be repeated from any point."""

from collections.abc import Collection, Iterator
from datetime import UTC, datetime
from io import BytesIO

import numpy as np
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext_noop

from analytics.faults import without_faults
from analytics.methods import method_for
from analytics.models import TopicFit, TopicMember
from analytics.topic_stage.describing import SETTLED, describe_topics
from analytics.topic_stage.identity import carry_over, drop_abandoned, start_topics
from analytics.topic_stage.members import mark_fresh, save_members, stored_grouping
from analytics.topic_stage.messages import HARMLESS_MESSAGE, Messages, load_messages
from analytics.topics.base import NO_TOPIC, Grouping, Memory, TopicMethod
from monitoring.jobs.progress import Progress
from monitoring.models import Change, Event, Stale
from monitoring.models.posts import TextQuerySet

SAMPLE_SIZE = 30_000  # Texts that a refit learns from. The rest are assigned to what it finds.
CHUNK_SIZE = 5000
RECENT_POSTS = 300  # New texts can start a topic together with the texts of this many posts before them.
FINDING = gettext_noop("Finding topics")


def update_topics(event: Event, progress: Progress, *, refit: bool) -> None:
    method: TopicMethod | None = method_for(event, "topics")
    waiting = _ready(event).waiting_for(Stale.TOPIC)
    if method is None:
        _remove_topics(event)
        for text_ids in _chunks(waiting, progress):
            mark_fresh(text_ids)
        return
    fit = TopicFit.objects.filter(event=event, finished=True).first()
    loaded: Messages = {}
    if refit or fit is None:
        fit, loaded = _refit(event, method, progress)
    else:
        for text_ids in _chunks(waiting, progress):
            _add(event, method, fit, text_ids)
    describe_topics(event, method, _recall(fit), progress, loaded)


def _ready(event: Event) -> TextQuerySet:
    """A text that still lacks its language waits for the next analysis."""
    return event.texts.alias(unread=F("stale").bitand(int(Stale.WORDS))).filter(unread=0)


def _chunks(texts: TextQuerySet, progress: Progress) -> Iterator[list[int]]:
    by_id, total, done, last = texts.order_by("pk").values_list("pk", flat=True), texts.count(), 0, 0
    while text_ids := list(by_id.filter(pk__gt=last)[:CHUNK_SIZE]):
        progress.report(FINDING, done, max(done, total))
        yield text_ids
        done, last = done + len(text_ids), text_ids[-1]


def _refit(event: Event, method: TopicMethod, progress: Progress) -> tuple[TopicFit, Messages]:
    progress.report(FINDING)
    # Digests shuffle the texts in the same way whatever order they arrived in.
    sample = load_messages(_ready(event).filter(fault="").order_by("digest").values_list("pk", flat=True)[:SAMPLE_SIZE])
    names = [title for titles in event.entities.values_list("titles", flat=True) for title in titles.values()]
    grouping, memory = without_faults(sample, lambda some: method.fit(list(some.values()), names), HARMLESS_MESSAGE)
    with transaction.atomic():
        event.lock()
        topic_ids = carry_over(event, sample, grouping.topics)
        state = {"memory": _freeze(memory), "topic_ids": topic_ids, "finished": False}
        fit, _ = TopicFit.objects.update_or_create(event=event, defaults=state)
        _save(event, fit, sample, sample, grouping)

    for text_ids in _chunks(_ready(event), progress):
        if rest := [text for text in text_ids if text not in sample]:
            messages = load_messages(rest)
            _save(event, fit, rest, messages, _assign(method, memory, messages))

    with transaction.atomic():
        event.lock()
        drop_abandoned(event, topic_ids)
        event.topics.update(described_from=0)
        fit.finished = True
        fit.save(update_fields=["finished"])
    return fit, sample


def _assign(method: TopicMethod, memory: Memory, messages: Messages) -> Grouping:
    return without_faults(messages, lambda some: method.assign(memory, list(some.values())), HARMLESS_MESSAGE)


def _add(event: Event, method: TopicMethod, fit: TopicFit, text_ids: list[int]) -> None:
    """Place texts in the known topics, then let those left over start new ones."""
    memory, messages = _recall(fit), load_messages(text_ids)
    grouping = _assign(method, memory, messages)
    if NO_TOPIC in grouping.topics:
        if recent := _recent(event, messages):
            stored = stored_grouping(recent, fit.topic_ids)
            grouping = Grouping(np.append(grouping.topics, stored.topics), np.append(grouping.scores, stored.scores))
            messages |= recent
        grouping, memory = _extend(method, memory, messages, grouping)
    with transaction.atomic():
        event.lock()
        if (started := int(grouping.topics.max(initial=NO_TOPIC)) + 1 - len(fit.topic_ids)) > 0:
            fit.topic_ids += start_topics(event, started)
            fit.memory = _freeze(memory)
            fit.save()
        changed = _save(event, fit, text_ids, messages, grouping)
        event.topics.filter(pk__in=changed, described_from__lt=SETTLED).update(described_from=0)


def _extend(method: TopicMethod, memory: Memory, messages: Messages, placed: Grouping) -> tuple[Grouping, Memory]:
    places = {text: place for place, text in enumerate(messages)}

    def extend(some: Messages) -> tuple[Grouping, Memory]:
        rows = [places.get(text, 0) for text in some]
        return method.extend(memory, list(some.values()), Grouping(placed.topics[rows], placed.scores[rows]))

    return without_faults(messages, extend, HARMLESS_MESSAGE)


def _recent(event: Event, newcomers: Messages) -> Messages:
    latest = datetime.fromtimestamp(max(message.time for message in newcomers.values()), UTC)
    posts = event.posts.filter(time__lte=latest).order_by("-time").values_list("text", flat=True)
    texts = dict.fromkeys(posts[: len(newcomers) + RECENT_POSTS])
    return load_messages([text for text in texts if text not in newcomers][:RECENT_POSTS])


@transaction.atomic
def _save(event: Event, fit: TopicFit, text_ids: Collection[int], messages: Messages, grouping: Grouping) -> set[int]:
    """Store the grouping of `messages`. Any other text in `text_ids` was set aside, and has no topic."""
    event.lock()
    mark_fresh(text_ids)
    changed = save_members(event, messages, grouping, fit.topic_ids)
    if skipped := [text for text in text_ids if text not in messages]:
        changed |= save_members(event, skipped, Grouping.without_topics(len(skipped)), fit.topic_ids)
    return changed


def _remove_topics(event: Event) -> None:
    TopicFit.objects.filter(event=event).delete()
    members = TopicMember.objects.filter(topic__event=event).values_list("text", flat=True)
    while text_ids := list(members[:CHUNK_SIZE]):
        with transaction.atomic():
            event.lock()
            TopicMember.objects.filter(text__in=text_ids).delete()
            Change.note(event, Change.Subject.TEXTS, text_ids)
    event.topics.all().delete()


def _freeze(memory: Memory) -> bytes:
    file = BytesIO()
    np.savez(file, allow_pickle=False, **memory)
    return file.getvalue()


def _recall(fit: TopicFit) -> Memory:
    with np.load(BytesIO(fit.memory)) as arrays:
        return dict(arrays)
