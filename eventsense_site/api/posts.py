from datetime import datetime
from typing import Any

from django.db import transaction
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.summary.cards import PostCard, post_cards
from analytics.summary.plain import plain
from eventsense_site.api.base import EventApi, TextField
from eventsense_site.api.paging import Pager, Paging
from eventsense_site.api.schemas import describe, filters, object_of, page_of
from monitoring.errors import InputError
from monitoring.jobs.queueing import request_analysis
from monitoring.readers.limits import MEGABYTE, TEXT_CHARACTERS
from monitoring.readers.records import AuthorRecord, PostRecord
from monitoring.readers.times import PLAUSIBLE_YEARS
from monitoring.storing import store

MOST_POSTS = 5000
MOST_BYTES = 32 * MEGABYTE


def _optional_text(length: int, help_text: str | None = None) -> TextField:
    return TextField(max_length=length, required=False, allow_blank=True, help_text=help_text)


class TimeField(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        """The year is checked first, as the year 1 overflows on its way to UTC."""
        if value.year not in PLAUSIBLE_YEARS:
            raise serializers.ValidationError("No post can have been written then.")
        return super().enforce_timezone(value)


class PushedPost(serializers.Serializer[PostRecord]):
    id = TextField(source="source_id", max_length=500, help_text="Pushing an id again adds nothing.")
    time = TimeField(help_text="Without an offset it is in the event's zone.")
    text = TextField(max_length=TEXT_CHARACTERS, allow_blank=True)
    network = _optional_text(20)
    author = _optional_text(300, "The handle.")
    original_author = _optional_text(300, "Makes the post a repost of this handle's.")
    about = _optional_text(200, "Catalogue id of an entity that the post is about without naming it.")
    url = _optional_text(2000)
    links = serializers.ListField(child=TextField(max_length=2000), max_length=50, required=False)
    media = serializers.ListField(child=TextField(max_length=2000), max_length=50, required=False)


class Push(serializers.Serializer[Any]):
    posts = serializers.ListField(child=PushedPost(), max_length=MOST_POSTS)


class PostsApi(EventApi):
    @describe("list_posts", page_of(PostCard), parameters=[Paging, *filters()])
    def get(self, request: Request, slug: str) -> Response:
        """Analysed posts, newest first."""
        pager = Pager(request)
        return pager.response(plain(post_cards(self.event, pager.of_posts(self.scope.selection), linked=False)))

    @describe("push_posts", object_of({"new": int, "known": int, "deleted": int}), status=202, request=Push)
    def post(self, request: Request, slug: str) -> Response:
        """Store posts, all or none, and analyse them in the background. Deleted ones stay deleted."""
        if int(request.headers.get("Content-Length") or 0) > MOST_BYTES:
            raise InputError(f"A request can be at most {MOST_BYTES // MEGABYTE} MB.")
        push = Push(data=request.data)
        push.is_valid(raise_exception=True)
        records = [_record(fields) for fields in push.validated_data["posts"]]
        about = {record.about for record in records} - {""}
        if unknown := about - set(self.event.entities.filter(key__in=about).values_list("key", flat=True)):
            raise InputError(f"about: the catalogue has no id “{min(unknown)}”.")
        with transaction.atomic():
            stored = store(self.event, records)
            request_analysis(self.event)
        return Response({"new": len(stored.new), "known": len(stored.known), "deleted": stored.deleted}, status=202)


def _record(fields: dict[str, Any]) -> PostRecord:
    handles = {name: fields.get(name, "").removeprefix("@") for name in ("author", "original_author")}
    accounts = {name: AuthorRecord(handle) if handle else None for name, handle in handles.items()}
    lists = {name: tuple(fields.get(name, ())) for name in ("links", "media")}
    values: dict[str, Any] = fields | accounts | lists
    return PostRecord(**values, is_repost=bool(handles["original_author"]))
