"""Give topics their titles and keywords."""

from itertools import batched

from django.db import transaction
from django.utils.text import Truncator
from django.utils.translation import gettext_noop

from analytics.faults import without_faults
from analytics.models import Topic, TopicMember
from analytics.topic_stage.messages import HARMLESS_MESSAGE, Messages, load_messages
from analytics.topics.base import TYPICAL_TEXTS, Description, Memory, TopicMethod
from monitoring.jobs.progress import Progress
from monitoring.models import Event, Text

SETTLED = 20  # A topic described from this many texts keeps its title until the next refit.
TOPICS_PER_TRANSACTION = 50
TITLE_LENGTH = 300


def describe_topics(event: Event, method: TopicMethod, memory: Memory, progress: Progress, loaded: Messages) -> None:
    """Describe the topics that are due. `loaded` saves reading and splitting some texts again."""

    def describe(members: Messages) -> Description | None:
        return method.describe(memory, list(members.values())) if members else None

    due = list(event.topics.current().filter(described_from=0).values_list("pk", flat=True))
    for done, topics in enumerate(batched(due, TOPICS_PER_TRANSACTION)):
        progress.report(gettext_noop("Naming topics"), done * TOPICS_PER_TRANSACTION, len(due))
        typical = {topic: _typical_texts(topic) for topic in topics}
        missing = load_messages(text for texts in typical.values() for text in texts if text not in loaded)
        described = {}
        for topic, texts in typical.items():
            members = {text: message for text in texts if (message := loaded.get(text) or missing.get(text))}
            if description := without_faults(members, describe, HARMLESS_MESSAGE):
                described[topic] = list(members), description
        with transaction.atomic():
            event.lock()
            for topic, (texts, description) in described.items():
                _save(topic, texts, description)


def _typical_texts(topic: int) -> list[int]:
    members = TopicMember.objects.filter(topic=topic).order_by("-score", "text__digest")
    return list(members.values_list("text", flat=True)[:TYPICAL_TEXTS])


def _save(topic: int, texts: list[int], description: Description) -> None:
    if Text.objects.filter(pk__in=texts).count() < len(texts):
        return  # A post was deleted meanwhile. The topic stays due, for the analysis that the deletion asks for.
    row = Topic.objects.current().filter(pk=topic)
    row.update(keywords=description.keywords, quoted=texts[description.quoted], described_from=len(texts))
    row.filter(renamed=False).update(title=Truncator(description.title).chars(TITLE_LENGTH))
