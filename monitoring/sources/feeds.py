"""RSS and Atom feeds of the press and blogs."""

from calendar import timegm
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

import feedparser

from monitoring.readers.markup import from_html
from monitoring.readers.records import AuthorRecord, PostRecord
from monitoring.sources.base import Batch, Batches, Cursor
from monitoring.sources.faults import Fault, SourceError, expecting_shape, usual_backoff
from monitoring.sources.matching import KeywordMatcher
from monitoring.sources.web import Reply, Web
from monitoring.text.cleaning import digest

NETWORK = "feed"
POLL_SECONDS = 300.0
LONGEST_TEXT = 2000  # an article's opening says what it is about

_CONDITIONS = {"If-None-Match": "etag", "If-Modified-Since": "last-modified"}


@dataclass
class FeedCollector:
    """With no keywords, it takes every entry."""

    url: str
    web: Web
    matcher: Callable[[], KeywordMatcher]

    backoff = staticmethod(usual_backoff)

    def check(self) -> None:
        _parse(self.web.request("GET", self.url))

    def collect(self, cursor: Cursor) -> Batches:
        """The cursor holds the feed's present address, what makes a request conditional, and its newest time."""
        while True:
            reply = self.web.request("GET", cursor.get("url", self.url), headers=cursor.get("conditions"))
            cursor = {**cursor, "url": reply.permanent_url}
            batch = Batch(cursor=cursor, pause=POLL_SECONDS)
            if reply.status != 304:
                self._read(reply, batch, cursor)
            yield batch

    def _read(self, reply: Reply, batch: Batch, cursor: Cursor) -> None:
        feed, matcher = _parse(reply), self.matcher()
        site = urlsplit(self.url).hostname or ""
        times = []
        for entry in feed.entries:
            post = _read_entry(entry, AuthorRecord(site, feed.feed.get("title", "")))
            times.append(post.time)
            post.keyword, post.text = matcher.match(post.text) or "", post.text[:LONGEST_TEXT]
            if post.text and (post.keyword or not matcher.keywords):
                batch.records.append(post)
        # A feed holds only its latest entries. If all are new, others may have come and gone unseen.
        if len(times) > 1 and "newest" in cursor and (seen := datetime.fromisoformat(cursor["newest"])) < min(times):
            batch.gaps += [(seen, min(times))] if all(map(_stated_time, feed.entries)) else []
        if times:
            cursor["newest"] = max(times).isoformat()
        values = {condition: reply.headers.get(header, "") for condition, header in _CONDITIONS.items()}
        cursor["conditions"] = {condition: value for condition, value in values.items() if value and value.isascii()}


def _parse(reply: Reply) -> Any:
    headers = {"content-type": reply.headers.get("content-type", ""), "content-location": reply.permanent_url}
    with expecting_shape():
        # Given a string, feedparser would open it as an address or a local path.
        feed = feedparser.parse(BytesIO(reply.body), response_headers=headers)
    if not feed.get("version"):
        raise SourceError(Fault.GARBLED)
    return feed


def _read_entry(entry: Any, publisher: AuthorRecord) -> PostRecord:
    details = (entry.get("title_detail"), entry.get("summary_detail") or next(iter(entry.get("content", [])), None))
    parts = [from_html(each.value).text if "html" in each.type else each.value for each in details if each]
    text = "\n".join(dict.fromkeys(filter(None, parts)))
    link = entry.get("link", "")
    own_id = entry.get("id") or link or entry.get("title") or text
    now = datetime.now(UTC)
    return PostRecord(
        source_id=f"{publisher.handle}/{digest(own_id) % 2**64:x}",  # ids are unique only within a site
        time=min(_stated_time(entry) or now, now),
        text=text,
        network=NETWORK,
        author=publisher,
        url=link,
        links=(link,),
        is_edit=True,
    )


def _stated_time(entry: Any) -> datetime | None:
    parsed = entry.get("published_parsed") or entry.get("updated_parsed")
    return datetime.fromtimestamp(timegm(parsed), UTC) if parsed and 1990 < parsed.tm_year < 3000 else None
