"""Mastodon's hashtag timelines. Polling alone moves the cursor; a token adds a stream, which is quicker."""

import re
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count, islice
from typing import Any
from urllib.parse import quote

import httpx2
import orjson

from monitoring.readers import mastodon
from monitoring.readers.records import PostRecord
from monitoring.sources.base import TICK_SECONDS, Batch, Batches, Cursor
from monitoring.sources.faults import MALFORMED, Fault, SourceError, expecting_shape, usual_backoff
from monitoring.sources.matching import PAIR_SIGN, KeywordMatcher
from monitoring.sources.web import StatusError, Web, seconds_to_wait

PAGE_SIZE = 40
RECHECK_SIZE = 20
POLL_SECONDS = 10.0
SECONDS_PER_REQUEST = 3.0  # paging allows 300 requests in 15 minutes
SILENCE_SECONDS = 45.0  # three heartbeats
MOST_STREAMS = 8
# A post from another server is filed by the time it was written, so a late one lands below the cursor.
OVERLAP = timedelta(minutes=15)
POLLS_PER_OVERLAP = 20


@dataclass
class MastodonCollector:
    server: str
    web: Web
    since: datetime
    matcher: Callable[[], KeywordMatcher]

    backoff = staticmethod(usual_backoff)

    def check(self) -> None:
        self._streaming_server()
        for tag in islice(self._tags(), 1):
            self._page(tag, _id_at(datetime.now(UTC)))

    def collect(self, cursor: Cursor) -> Batches:
        """The cursor holds the newest id seen under each tag."""
        streaming_server = self._streaming_server()
        cursor = yield from self._poll(cursor, overlaps=True)  # before the stream, which may be out of order
        with self._listen(streaming_server) as ticks:
            for poll in count(1):
                rest = max(POLL_SECONDS, 2 * SECONDS_PER_REQUEST * len(cursor))
                if self.web.token:
                    yield from map(self._read_events, islice(ticks, round(rest / TICK_SECONDS)))
                else:
                    yield Batch(pause=rest)
                cursor = yield from self._poll(cursor, overlaps=poll % POLLS_PER_OVERLAP == 0)

    def recheck(self, local_ids: Sequence[str]) -> Batch:
        """Polling reports no edits or deletions, so stored posts are asked for again."""
        try:
            statuses = self.web.get(f"{self.server}/api/v1/statuses", **{"id[]": local_ids})
            requests = 1
        except StatusError as error:
            if error.status != 404:
                raise
            self._streaming_server()  # makes sure that it is a server older than 4.3, and not one that has gone
            statuses = [status for local_id in local_ids if (status := self._status(local_id))]
            requests = len(local_ids)
        with expecting_shape():
            public = {status["id"]: status for status in _listed(statuses) if _may_collect(status)}
        batch = Batch(vanished=sorted(set(local_ids) - set(public)), pause=SECONDS_PER_REQUEST * requests)
        for status in public.values():
            self._add(batch, status, "")
        return batch

    def _streaming_server(self) -> str:
        with expecting_shape():
            configuration = self.web.get(f"{self.server}/api/v2/instance")["configuration"]
            access = set(configuration.get("timelines_access", {}).get("hashtag_feeds", {}).values())
            # A server whose feeds are closed to us would answer every poll with an empty list.
            if access and access.isdisjoint({"public", "authenticated"} if self.web.token else {"public"}):
                raise SourceError(Fault.NEEDS_TOKEN)
            return re.sub("^ws", "http", configuration.get("urls", {}).get("streaming") or self.server).rstrip("/")

    def _tags(self) -> dict[str, str]:
        """Each tag to follow, with the keyword that all its posts match. A pair's tag has none: posts need both words.

        Tags are asked for one by one, because a first tag that the server does not know hides those sent with it.
        """
        tags: dict[str, str] = {}
        for keyword in self.matcher().keywords:
            first, *others = keyword.label.split(PAIR_SIGN)
            if not first.startswith("@"):
                tag = re.sub(r"\W", "", first).lower()
                tags[tag] = tags.get(tag) or ("" if others else keyword.label)
        return tags

    def _poll(self, cursor: Cursor, overlaps: bool) -> Generator[Batch, None, Cursor]:
        tags, first_id = self._tags(), _id_at(self.since)
        start = max(first_id, _id_at(datetime.now(UTC) - OVERLAP)) if cursor else first_id
        cursor = {tag: cursor.get(tag, start) for tag in tags}
        for tag, keyword in tags.items():
            after = max(first_id, cursor[tag] - _id_span(OVERLAP)) if overlaps else cursor[tag]
            while True:
                statuses, pause = self._page(tag, after)
                with expecting_shape():
                    newest = max((int(status["id"]) for status in statuses), default=after)
                # One post dated in the future must not hide all that come before it.
                cursor = {**cursor, tag: max(cursor[tag], min(newest, _id_at(datetime.now(UTC))))}
                batch = Batch(cursor=cursor, pause=pause)
                for status in statuses:
                    self._add(batch, status, keyword or None)
                yield batch
                if newest <= after:
                    break
                after = newest
        return cursor

    def _page(self, tag: str, after: int) -> tuple[list[Any], float]:
        url = f"{self.server}/api/v1/timelines/tag/{quote(tag)}"
        try:
            reply = self.web.request("GET", url, params={"limit": PAGE_SIZE, "min_id": after})
        except StatusError as error:
            if error.status == 404:  # nobody has used the tag yet
                return [], 0
            raise SourceError(Fault.NEEDS_TOKEN) if error.status == 401 and not self.web.token else error from None
        return _listed(reply.json()), seconds_to_wait(reply.headers)

    def _status(self, local_id: str) -> Any:
        try:
            return self.web.get(f"{self.server}/api/v1/statuses/{quote(local_id)}")
        except StatusError as error:
            if error.status in (404, 410):
                return None
            raise

    def _listen(self, streaming_server: str) -> AbstractContextManager[Iterator[list[httpx2.ServerSentEvent]]]:
        tags = [tag for tag, keyword in self._tags().items() if keyword and self.web.token][:MOST_STREAMS]
        url = f"{streaming_server}/api/v1/streaming/hashtag"
        return self.web.streams(url, [{"tag": tag} for tag in tags], httpx2.EventSource, SILENCE_SECONDS)

    def _read_events(self, events: list[httpx2.ServerSentEvent]) -> Batch:
        batch, tags = Batch(), self._tags()
        for event in events:
            with suppress(*MALFORMED):  # the next poll brings what a garbled event held
                if event.event == "delete":
                    batch.vanished.append(str(int(event.data)))
                elif event.event in ("update", "status.update"):
                    status = orjson.loads(event.data)
                    keywords = (tags.get(tag["name"].lower()) for tag in status.get("tags", []))
                    self._add(batch, status, next(filter(None, keywords), None))
        return batch

    def _add(self, batch: Batch, status: Any, keyword: str | None) -> None:
        """With no `keyword`, the post has to match one by its text."""
        with suppress(*MALFORMED):
            (post,) = mastodon.parse(status)
            if not isinstance(post, PostRecord) or not _may_collect(status):
                return
            if keyword is None and (keyword := self.matcher().match(post.text)) is None:
                return
            # The id holds on this server only, and could be another post's on the next.
            post.source_id, post.keyword = str(status["uri"]), keyword
            batch.local_ids[post.url] = str(int(status["id"]))
            batch.records.append(post)


def _may_collect(status: Any) -> bool:
    account = status["account"]
    return status["visibility"] == "public" and not account.get("noindex") and not account.get("suspended")


def _listed(answer: Any) -> list[Any]:
    if not isinstance(answer, list):
        raise SourceError(Fault.GARBLED)
    return answer


def _id_at(time: datetime) -> int:
    return _id_span(time - datetime.fromtimestamp(0, UTC))


def _id_span(span: timedelta) -> int:
    """An id is the post's time in milliseconds, followed by 16 bits that tell posts apart."""
    return span // timedelta(milliseconds=1) << 16
