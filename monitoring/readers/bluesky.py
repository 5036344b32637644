"""Bluesky's post views, as its search and feeds give them, and the post record that they share with Jetstream."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import reduce
from typing import Any

from monitoring.readers.items import Parsed, dig, forgiving, id_of, objects, required_id, strings, text_of
from monitoring.readers.json_stream import Json
from monitoring.readers.reasons import UnreadableError
from monitoring.readers.records import AuthorRecord, PostRecord, Record
from monitoring.readers.times import parse_time
from monitoring.readers.values import count

NETWORK = "bluesky"
POST = "app.bsky.feed.post"

_KEY_DIGITS = "234567abcdefghijklmnopqrstuvwxyz"


def recognises(item: Json) -> bool:
    first = next(iter(_entries(item)), {})
    view = first.get("post", first)
    return isinstance(dig(view, "record"), dict) and id_of(view.get("uri")).startswith("at://")


def parse(item: Json) -> Parsed:
    """A post view, a feed item, or a page of either."""
    return [record for entry in _entries(item) for record in _entry(entry)]


def _entries(item: Json) -> list[Json]:
    return objects(dig(item, "posts") or dig(item, "feed")) if "posts" in item or "feed" in item else [item]


@forgiving
def _entry(entry: Json) -> Iterator[Record]:
    view = entry.get("post", entry)
    post = to_post(required_id(view["uri"]), view["record"], profile(view["author"]), view.get("indexedAt"))
    post.likes, post.reposts = count(view.get("likeCount")) or 0, count(view.get("repostCount")) or 0
    if reposter := dig(entry, "reason", "by"):
        reason, author = entry["reason"], profile(reposter)
        post = replace(
            post,
            source_id=id_of(reason.get("uri")) or f"{post.source_id}#repost-{author.key}",
            time=parse_time(reason["indexedAt"]),
            author=author,
            is_repost=True,
            original_author=post.author,
            repost_of=post.source_id,
        )
    yield post


def profile(view: Json) -> AuthorRecord:
    did = required_id(view["did"])
    handle = id_of(view.get("handle")).replace("handle.invalid", "") or did
    return AuthorRecord(handle, id_of(view.get("displayName")), did, count(view.get("followersCount")))


def to_post(uri: str, record: Json, author: AuthorRecord, seen: object) -> PostRecord:
    embed = record.get("embed")
    attached = dig(embed, "media") or embed
    features = [feature for facet in objects(record.get("facets")) for feature in objects(facet.get("features"))]
    return PostRecord(
        uri,
        post_time(uri, record.get("createdAt"), seen),
        text_of(record.get("text")),
        NETWORK,
        author,
        quote_of=id_of(dig(embed, "record", "uri") or dig(embed, "record", "record", "uri")),
        reply_to=id_of(dig(record, "reply", "parent", "uri")),
        url=f"https://bsky.app/profile/{author.account_id}/post/{uri.rpartition('/')[2]}",
        links=strings([*features, dig(attached, "external")], "uri"),
        media=tuple(_pictures(attached, author.account_id)),
    )


def post_time(uri: str, claimed: object, seen: object) -> datetime:
    """A client may claim any time, so a post is no later than when the network first saw it."""
    times = []
    for value in (claimed, seen):
        with suppress(UnreadableError):
            times.append(parse_time(value))
    return min(times) if times else time_in_key(uri) or parse_time(claimed)


def time_in_key(uri: str) -> datetime | None:
    """A record's key usually starts with the microsecond when it was made, in base 32."""
    key = uri.rpartition("/")[2]
    if len(key) == 13 and set(key).issubset(_KEY_DIGITS):
        with suppress(UnreadableError):
            return parse_time(reduce(lambda number, digit: number * 32 + _KEY_DIGITS.index(digit), key[:11], 0))
    return None


def _pictures(embed: Any, did: str) -> Iterator[str]:
    for picture in objects(dig(embed, "images") or dig(embed, "items")):
        if blob := dig(picture, "image", "ref", "$link") or dig(picture, "image", "cid"):
            yield f"https://cdn.bsky.app/img/feed_fullsize/plain/{did}/{blob}@jpeg"
    if blob := dig(embed, "video", "ref", "$link"):
        yield f"https://video.bsky.app/watch/{did}/{blob}/thumbnail.jpg"
