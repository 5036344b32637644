"""Topics with their sizes and sentiment."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.facts import shares, tallies
from analytics.facts.measures import Counts
from analytics.models import Topic
from analytics.summary.cards import PostCard, post_cards
from analytics.summary.periods import trend_edges
from analytics.summary.scope import Scope

ORDERS = ("posts", "positive", "negative")


@dataclass(frozen=True)
class TopicRow:
    id: int
    title: str
    keywords: list[str]
    hidden: bool
    in_mood: bool
    counts: Counts
    trend: list[int]
    url: str
    posts_url: str


def topic_ids(scope: Scope, order: str = "posts", *, hidden: bool = False) -> list[int]:
    """Topics that have posts here, by one of `ORDERS`: the shown ones, or else the hidden ones."""
    hidden_ids = set(scope.event.topics.filter(hidden=True).values_list("pk", flat=True))
    ids = tallies.topics_by(scope.selection, None if order == "posts" else order)
    return [pk for pk in ids if (pk in hidden_ids) == hidden]


def topic_rows(scope: Scope, ids: Sequence[int]) -> list[TopicRow]:
    topics = scope.event.topics.in_bulk(ids)
    shown = tuple(pk for pk in ids if pk in topics)
    trends = tallies.topic_trends(scope.selection, shown, tuple(trend_edges(scope)))
    return [
        TopicRow(
            *(pk, topics[pk].title, topics[pk].keywords, topics[pk].hidden, topics[pk].in_mood),
            counts,
            trend,
            scope.url("topic", pk, topic=None),
            scope.posts_url(topic=pk),
        )
        for pk, counts, trend in zip(shown, tallies.counts_of_topics(scope.selection, shown), trends, strict=True)
    ]


def biggest_topics(scope: Scope, limit: int) -> list[TopicRow]:
    return topic_rows(scope, topic_ids(scope)[:limit])


def typical_posts(scope: Scope, topic: Topic, limit: int) -> list[PostCard]:
    """The most typical of the topic's posts that pass the filters, from among its most typical texts."""
    texts = tuple(topic.members.order_by("-score").values_list("text", flat=True)[: 50 * limit])
    return post_cards(scope.event, shares.posts_of_texts(scope.selection, texts)[:limit], linked=scope.linked)
