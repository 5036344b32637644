"""What the summary pages show. Every route takes the pages' filters."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.exports.downloads import CONTENT_TYPES, download
from analytics.summary import entities, topics
from analytics.summary.cards import PostCard
from analytics.summary.influencers import Influencers, influencers
from analytics.summary.overview import Summary, summarise
from analytics.summary.plain import plain
from analytics.summary.quotes import Side, for_and_against
from analytics.summary.timeline import Timeline, timeline
from eventsense_site.api.base import EventApi
from eventsense_site.api.paging import Pager, Paging
from eventsense_site.api.schemas import describe, filters, page_of, schema_of

TYPICAL_POSTS = 5
KIND = OpenApiParameter("kind", location="path", enum=list(CONTENT_TYPES))


@dataclass(frozen=True)
class EntityDetail:
    entity: entities.EntityRow
    titles: dict[str, str]
    properties: dict[str, str]
    sides: dict[str, Side]


@dataclass(frozen=True)
class TopicDetail:
    topic: topics.TopicRow
    typical_posts: list[PostCard]


class EntityOrder(Paging):
    order = serializers.ChoiceField(list(entities.ORDERS), default="posts")


class TopicOrder(Paging):
    order = serializers.ChoiceField(topics.ORDERS, default="posts")


class Length(serializers.Serializer[Any]):
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=20)


class ExportOptions(serializers.Serializer[Any]):
    pseudonyms = serializers.BooleanField(default=False)


class SummaryApi(EventApi):
    @describe("get_summary", schema_of(Summary), parameters=filters())
    def get(self, request: Request, slug: str) -> Response:
        """The summary page. Filtered by one entity, topic or author, it also gives the rest of that one's page."""
        return Response(plain(summarise(self.scope)))


class TimelineApi(EventApi):
    @describe("get_timeline", schema_of(Timeline), parameters=filters())
    def get(self, request: Request, slug: str) -> Response:
        """Posts over time by sentiment, with labelled peaks."""
        return Response(plain(timeline(self.scope)))


class EntitiesApi(EventApi):
    @describe("list_entities", page_of(entities.EntityRow), parameters=[EntityOrder, *filters()])
    def get(self, request: Request, slug: str) -> Response:
        """The catalogue, ranked. `counts` go by post; `reception` gives each person one vote."""
        order, pager = entities.ORDERS[self.options_by(EntityOrder)["order"]], Pager(request)
        rows = pager.of_ranking(sorted(entities.entity_rows(self.scope, unmentioned=True), key=order))
        entities.add_trends(self.scope, rows)
        return pager.response(plain(rows))


class EntityApi(EventApi):
    @describe("get_entity", schema_of(EntityDetail), parameters=filters(but="entity"))
    def get(self, request: Request, slug: str, pk: int) -> Response:
        """One entity, with the quotes and words for and against it."""
        entity = get_object_or_404(self.event.entities, pk=pk)
        scope = self.scope_with(entity=pk)
        rows = entities.entity_rows(scope, unmentioned=True)
        if not rows:
            raise Http404("The filters leave this entity out.")
        entities.add_trends(scope, rows)
        return Response(plain(EntityDetail(rows[0], entity.titles, entity.properties, for_and_against(scope, pk))))


class TopicsApi(EventApi):
    @describe("list_topics", page_of(topics.TopicRow), parameters=[TopicOrder, *filters()])
    def get(self, request: Request, slug: str) -> Response:
        """Topics that are not hidden."""
        pager = Pager(request)
        ids = pager.of_ranking(topics.topic_ids(self.scope, self.options_by(TopicOrder)["order"]))
        return pager.response(plain(topics.topic_rows(self.scope, ids)))


class TopicApi(EventApi):
    @describe("get_topic", schema_of(TopicDetail), parameters=filters(but="topic"))
    def get(self, request: Request, slug: str, pk: int) -> Response:
        """One topic, or the one that it was merged into."""
        topic = get_object_or_404(self.event.topics, pk=pk)
        topic = topic.merged_into or topic
        scope = self.scope_with(topic=topic.pk)
        [row] = topics.topic_rows(scope, [topic.pk])
        return Response(plain(TopicDetail(row, topics.typical_posts(scope, topic, TYPICAL_POSTS))))


class InfluencersApi(EventApi):
    @describe("get_influencers", schema_of(Influencers), parameters=[Length, *filters()])
    def get(self, request: Request, slug: str) -> Response:
        """The most active and most reposted accounts, and the top advocates and critics."""
        return Response(plain(influencers(self.scope, self.options_by(Length)["limit"])))


class ExportApi(EventApi):
    @describe(
        "export_posts", OpenApiTypes.BINARY, parameters=[KIND, ExportOptions, *filters()], media=CONTENT_TYPES.values()
    )
    def get(self, request: Request, slug: str, kind: str) -> HttpResponseBase:
        """The selected posts as xlsx, csv or jsonl, or their repost network as gexf."""
        if kind not in CONTENT_TYPES:
            raise Http404
        return download(self.scope, kind, **self.options_by(ExportOptions))
