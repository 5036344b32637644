"""What staff can change about a topic. An edited topic keeps its texts, and so its edits, at every refit."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from analytics.models import Topic, TopicMember
from monitoring.errors import InputError
from monitoring.jobs.queueing import request_analysis
from monitoring.models import Change
from monitoring.text.cleaning import fold


@transaction.atomic
def edit_topic(topic: Topic, *, title: str, hidden: bool, in_mood: bool) -> None:
    """An empty `title` leaves it to the analysis."""
    _lock(topic)
    if title:
        topic.title = title
    elif topic.renamed:
        topic.described_from = 0
    topic.renamed, topic.hidden, topic.in_mood = bool(title), hidden, in_mood
    _save(topic)


@transaction.atomic
def merge_topics(topic: Topic, into: Topic) -> None:
    """`into` takes the texts, and keeps its own title and settings. The other's address leads to it."""
    _lock(topic, into)
    if topic == into:
        raise InputError(_("A topic cannot be merged with itself."))
    _move(topic.members.all(), into)
    topic.parts.update(merged_into=into)
    topic.merged_into, into.described_from = into, 0
    _save(topic, into)


@transaction.atomic
def separate_topic(part: Topic, whole: Topic) -> None:
    """Undo a merge."""
    _lock(whole)
    if not (merged := merged_parts(whole).filter(pk=part.pk).first()):
        raise InputError(_("That topic is no longer part of this one."))
    _move(merged.finds.all(), merged)
    merged.merged_into, merged.described_from, whole.described_from = None, 0, 0
    _save(merged, whole)


def merged_parts(topic: Topic) -> QuerySet[Topic]:
    """Those that staff merged into it. The others that lead to it were absorbed at a refit."""
    return topic.parts.filter(edited=True).order_by("pk")


def merge_candidates(topic: Topic, wanted: str, limit: int) -> list[Topic]:
    """Other topics that hold every word of `wanted`, those that share most keywords first."""
    others = topic.event.topics.current().exclude(pk=topic.pk).filter(described_from__gt=0).order_by("pk")
    words, keywords = fold(wanted).split(), set(topic.keywords)
    found = [other for other in others if all(word in fold(" ".join([other.title, *other.keywords])) for word in words)]
    return sorted(found, key=lambda other: -len(keywords.intersection(other.keywords)))[:limit]


def _lock(*topics: Topic) -> None:
    """Wait for the analysis, then read the topics again: it, or a colleague, may have changed them."""
    topics[0].event.lock()
    for topic in topics:
        try:
            topic.refresh_from_db(from_queryset=Topic.objects.current())
        except Topic.DoesNotExist:
            raise InputError(
                _("“%(title)s” has just been merged into another topic or removed.") % vars(topic)
            ) from None


def _move(members: QuerySet[TopicMember], to: Topic) -> None:
    Change.note(to.event, Change.Subject.TEXTS, members.values_list("text", flat=True))
    members.update(topic=to)


def _save(*topics: Topic) -> None:
    for topic in topics:
        is_merged = topic.merged_into_id is not None or merged_parts(topic).exists()
        topic.edited = is_merged or topic.renamed or topic.hidden or not topic.in_mood
        topic.save()
    request_analysis(topics[0].event)
