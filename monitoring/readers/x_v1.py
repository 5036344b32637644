"""Twitter's API v1.1: REST results, and streams with their notices."""

from collections.abc import Iterator
from typing import Any

from monitoring.readers import x
from monitoring.readers.items import Parsed, dig, forgiving, id_of, objects, required_id, text_of
from monitoring.readers.json_stream import Json
from monitoring.readers.records import Deletion, PostRecord, Record
from monitoring.readers.values import count

_OTHER_NOTICES = {"limit", "scrub_geo", "disconnect", "warning", "status_withheld", "user_withheld"}


def recognises(item: Json) -> bool:
    if "search_metadata" in item or isinstance(dig(item, "delete", "status"), dict):
        return True
    if any(isinstance(item.get(notice), dict) for notice in _OTHER_NOTICES):
        return True
    return "id_str" in item and (isinstance(item.get("user"), dict) or isinstance(item.get("entities"), dict))


@forgiving
def parse(item: Json) -> Parsed:
    if "statuses" in item:
        return [record for status in objects(item["statuses"]) for record in _status(status)]
    if notice := dig(item, "delete", "status"):
        return [Deletion(x.NETWORK, required_id(notice.get("id_str") or notice.get("id")))]
    return _status(item) if "id_str" in item else []


@forgiving
def _status(status: Json) -> Iterator[Record]:
    post = to_post(status)
    yield from x.earlier_versions(dig(status, "edit_history", "edit_tweet_ids"), post.source_id)
    yield post


def to_post(status: Json) -> PostRecord:
    post = _own_post(status)
    if original := status.get("retweeted_status"):
        x.make_repost(post, _own_post(original))
    return post


def _own_post(status: Json) -> PostRecord:
    source_id = required_id(status.get("id_str") or status.get("id"))
    whole = status.get("extended_tweet") or status
    user: Any = status.get("user") or {}
    author = x.author(user.get("screen_name"), user.get("name"), user.get("followers_count"), user.get("id_str"))
    return PostRecord(
        source_id,
        x.post_time(status.get("created_at"), source_id),
        x.unescape(text_of(whole.get("full_text"), status.get("text"))),
        x.NETWORK,
        author,
        quote_of=id_of(status.get("quoted_status_id_str")),
        reply_to=id_of(status.get("in_reply_to_status_id_str")),
        url=x.address(author, source_id),
        links=x.links(dig(whole, "entities", "urls")),
        media=x.pictures(dig(whole, "extended_entities", "media") or dig(whole, "entities", "media")),
        likes=count(status.get("favorite_count")) or 0,
        reposts=count(status.get("retweet_count")) or 0,
    )
