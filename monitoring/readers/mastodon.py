"""Statuses from Mastodon's API."""

from collections.abc import Iterator

from monitoring.readers import reasons
from monitoring.readers.items import dig, forgiving, id_of, required_id, strings, text_of
from monitoring.readers.json_stream import Json
from monitoring.readers.markup import Content, from_html
from monitoring.readers.reasons import UnreadableError
from monitoring.readers.records import FEDERATED_NETWORK, AuthorRecord, PostRecord, Record
from monitoring.readers.times import parse_time
from monitoring.readers.values import count

NETWORK = FEDERATED_NETWORK


def recognises(item: Json) -> bool:
    return "content" in item and dig(item, "account", "acct") is not None


@forgiving
def parse(status: Json) -> Iterator[Record]:
    """Ids are those of the server that gave the status. Private and direct ones are skipped."""
    shown = status.get("reblog") or status
    if {status.get("visibility"), shown.get("visibility")} & {"private", "direct"}:
        raise UnreadableError(reasons.PRIVATE)
    text, links = content(shown.get("spoiler_text"), shown.get("content"))
    post = PostRecord(
        required_id(status["id"]),
        parse_time(status.get("created_at")),
        text,
        NETWORK,
        _author(status["account"]),
        quote_of=id_of(dig(status, "quote", "quoted_status", "id") or dig(status, "quote", "quoted_status_id")),
        reply_to=id_of(status.get("in_reply_to_id")),
        url=id_of(shown.get("url") or shown.get("uri")),
        links=links,
        media=strings(shown.get("media_attachments"), "preview_url", "url"),
        likes=count(status.get("favourites_count")) or 0,
        reposts=count(shown.get("reblogs_count")) or 0,
        is_edit=bool(status.get("edited_at")),
    )
    if shown is not status:
        post.is_repost, post.repost_of, post.original_author = True, id_of(shown["id"]), _author(shown["account"])
    yield post


def content(warning: object, html: object) -> Content:
    """A content warning is the start of the text."""
    text, links = from_html(text_of(html))
    return Content(f"{id_of(warning)}\n\n{text}".strip(), links)


def _author(account: Json) -> AuthorRecord:
    # A local account's handle has no domain, so its address tells namesakes on two servers apart.
    return AuthorRecord(
        required_id(account["acct"]),
        id_of(account.get("display_name")),
        id_of(account.get("url")),
        count(account.get("followers_count")),
    )
