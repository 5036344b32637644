"""X's API v2: pages, stream lines, posts flattened by twarc, and compliance results, in both of X's spellings."""

from collections.abc import Iterator
from typing import Any

from monitoring.readers import x
from monitoring.readers.items import Parsed, dig, forgiving, id_of, objects, required_id, text_of
from monitoring.readers.json_stream import Json
from monitoring.readers.records import Deletion, PostRecord, Record
from monitoring.readers.values import count

_POST_KEYS = {"edit_history_tweet_ids", "edit_history_post_ids", "referenced_tweets", "public_metrics", "__twarc"}


def recognises(item: Json) -> bool:
    data = item.get("data")
    first = data[0] if isinstance(data, list) and data else data
    if isinstance(first, dict) and "text" in first:
        return "includes" in item or "matching_rules" in item or _is_post(first) or _has_page_meta(item)
    if item.keys() <= {"errors", "meta", "__twarc"}:  # a page without results
        return "errors" in item or _has_page_meta(item)
    return _is_post(item) or (item.get("action") in ("delete", "scrub_geo") and "id" in item)


def _is_post(item: Json) -> bool:
    has_x_id = len(id_of(item.get("id"))) > 15 and "author_id" in item and "conversation_id" in item
    return "id" in item and "username" not in item and (has_x_id or not _POST_KEYS.isdisjoint(item))


def _has_page_meta(item: Json) -> bool:
    return dig(item, "meta", "result_count") is not None


@forgiving
def parse(item: Json) -> Parsed:
    """The records of a page or a line. Posts that are only referred to are not among them."""
    if "action" in item:
        return [Deletion(x.NETWORK, required_id(item["id"]))] if item["action"] == "delete" else []
    data = item.get("data") or ([item] if "id" in item else [])
    includes = _Includes(item.get("includes") or {})
    return [record for post in (data if isinstance(data, list) else [data]) for record in _records(post, includes)]


class _Includes:
    def __init__(self, includes: Json) -> None:
        self.users = {id_of(user.get("id")): user for user in objects(includes.get("users"))}
        self.posts = {id_of(post.get("id")): post for post in objects(includes.get("tweets") or includes.get("posts"))}
        self.media = {id_of(medium.get("media_key")): medium for medium in objects(includes.get("media"))}
        self._originals: dict[str, PostRecord] = {}

    def original(self, source_id: str, inline: Json) -> PostRecord | None:
        """Parsed once, since a page often has many reposts of one post."""
        item = self.posts.get(source_id, inline)
        if source_id not in self._originals and isinstance(item.get("text"), str):
            self._originals[source_id] = _own_post(item, self)
        return self._originals.get(source_id)


@forgiving
def _records(item: Json, includes: _Includes) -> Iterator[Record]:
    post = _own_post(item, includes)
    for reference in objects(item.get("referenced_tweets") or item.get("referenced_posts")):
        kind, other_id = reference.get("type"), id_of(reference.get("id"))
        if kind == "quoted":
            post.quote_of = other_id
        elif kind == "replied_to":
            post.reply_to = other_id
        elif kind in ("retweeted", "reposted"):
            post.is_repost, post.repost_of = True, other_id
            if original := includes.original(other_id, reference):
                _take_original(post, original)
    history = item.get("edit_history_tweet_ids") or item.get("edit_history_post_ids")
    yield from x.earlier_versions(history, post.source_id)
    yield post


def _take_original(post: PostRecord, original: PostRecord) -> None:
    if not original.author or original.author.handle.isdecimal():  # not expanded, but the repost's text names them
        original.author = x.split_repost(post.text)[0] or original.author
    x.make_repost(post, original)


def _own_post(item: Json, includes: _Includes) -> PostRecord:
    source_id = required_id(item.get("id"))
    note: Any = item.get("note_tweet") or item.get("note_post") or {}
    user = item.get("author") or includes.users.get(id_of(item.get("author_id"))) or {}
    followers = dig(user, "public_metrics", "followers_count")
    author = x.author(user.get("username"), user.get("name"), followers, item.get("author_id"))
    metrics = item.get("public_metrics") or {}
    attachments = item.get("attachments") or {}
    media = attachments.get("media") or [includes.media.get(key) for key in attachments.get("media_keys") or ()]
    return PostRecord(
        source_id,
        x.post_time(item.get("created_at"), source_id),
        x.unescape(text_of(note.get("text"), item.get("text"))),
        x.NETWORK,
        author,
        url=x.address(author, source_id),
        links=x.links(dig(note, "entities", "urls") or dig(item, "entities", "urls")),
        media=x.pictures(media),
        likes=count(metrics.get("like_count")) or 0,
        reposts=count(metrics.get("retweet_count") or metrics.get("repost_count")) or 0,
    )
