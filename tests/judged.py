"""Posts whose results are given, not worked out, so that tests of what is counted need no model."""

from dataclasses import dataclass, field

import pytest

from analytics.facts.blocks import update_facts
from analytics.models import Sentiment, TopicMember
from entities.models import Mention
from monitoring.models import Change, Text
from monitoring.search import searchable


@dataclass
class Result:
    sentiment: str | None = "neutral"
    toward: dict = field(default_factory=dict)  # label by entity
    topic: object = None
    language: str = "en"


def judge(event, results):
    """Store a `Result` for each text in place of any other, as the analysis would, and add up."""
    rows = {Sentiment: [], Mention: [], TopicMember: []}
    for text, result in results.items():
        text.language, text.words, text.stale = result.language, searchable(text.content), 0
        labels = {None: result.sentiment, **result.toward}.items()
        rows[Sentiment] += [
            {"text": text, "entity": to, "label": label, "confidence": 1} for to, label in labels if label
        ]
        rows[Mention] += [
            {"text": text, "entity": to, "spans": [[0, 1]], "score": 1, "reason": "named"} for to in result.toward
        ]
        if result.topic:
            rows[TopicMember].append({"text": text, "topic": result.topic, "found_in": result.topic, "score": 1})
    Text.objects.bulk_update(results, ["language", "words", "stale"])
    for model, fields in rows.items():
        model.objects.filter(text__in=results).delete()
        model.objects.bulk_create(model(**each) for each in fields)
    Change.note(event, Change.Subject.TEXTS, [text.pk for text in results])
    update_facts(event)


@pytest.fixture
def say(event, add_posts):
    """`say("Superb", "positive", about=film, times=5)` adds posts that the pages count at once, each by a new author.

    Further arguments are `topic`, `language` and fields of `PostRecord`. All copies of a text share its last result.
    """

    def add(text, sentiment="neutral", *, about=None, topic=None, language="en", times=1, **fields):
        posts = add_posts(*[{"text": text, **fields}] * times)
        judge(event, {posts[0].text: Result(sentiment, {about: sentiment} if about else {}, topic, language)})
        return posts

    return add
