"""The summary of an event."""

from dataclasses import dataclass
from datetime import datetime

from analytics.models import Analysis
from analytics.summary import sentences
from analytics.summary.cards import PostCard
from analytics.summary.choices import networks
from analytics.summary.entities import EntityRow, entity_rows, ranked
from analytics.summary.influencers import Influencers, influencers
from analytics.summary.scope import Scope
from analytics.summary.shared import MostShared, most_reposted_posts, most_shared
from analytics.summary.timeline import Bucket, Timeline, days, timeline
from analytics.summary.topics import TopicRow, biggest_topics
from analytics.summary.totals import Mood, Totals, moods, totals

ROWS = 8
PICTURES = 16
POSTS = 5


@dataclass(frozen=True)
class Rankings:
    discussed: list[EntityRow]
    received: list[EntityRow]  # best first
    mentioned: int
    rankable: int


@dataclass(frozen=True)
class Summary:
    name: str
    timezone: str
    updated: datetime | None
    networks: list[str]  # empty for posts whose file did not say
    sentences: list[sentences.Sentence]
    moods: dict[str, Mood]
    totals: Totals
    timeline: Timeline
    days: list[Bucket]
    rankings: Rankings | None
    topics: list[TopicRow]
    influencers: Influencers
    shared: MostShared
    most_reposted: list[PostCard]


def summarise(scope: Scope, *, rankings: bool = True, rows: int = ROWS) -> Summary:
    """Without `rankings`, as while an audience vote runs, nothing compares one entity with another."""
    event = scope.event
    entities = entity_rows(scope) if rankings else []
    best, over_time, topics = ranked(entities), timeline(scope), biggest_topics(scope, rows)
    return Summary(
        name=event.name,
        timezone=event.timezone,
        updated=Analysis.objects.filter(event=event).values_list("updated", flat=True).first(),
        networks=networks(scope.selection),
        sentences=[
            *sentences.about_entities(scope, entities),
            *sentences.about_topics(scope, topics),
            *sentences.about_peaks(scope, over_time.peaks),
            *sentences.about_the_last_day(scope),
        ],
        moods=moods(scope),
        totals=totals(scope),
        timeline=over_time,
        days=days(scope),
        rankings=Rankings(entities[:rows], best[:rows], len(entities), len(best)) if rankings else None,
        topics=topics,
        influencers=influencers(scope, rows),
        shared=most_shared(scope, rows, PICTURES),
        most_reposted=most_reposted_posts(scope, POSTS),
    )
