"""Sort a moment of all Bluesky's traffic, and pick out of it what one source wants."""

import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, Protocol

import orjson

from monitoring.readers import jetstream
from monitoring.readers.bluesky import POST
from monitoring.readers.records import ClosedAccount, Deletion, PostRecord
from monitoring.sources.base import Batch
from monitoring.sources.faults import MALFORMED
from monitoring.sources.matching import KeywordMatcher

LIKE = "app.bsky.feed.like"
COLLECTIONS = [POST, jetstream.REPOST, LIKE]

MINUTE = 60_000_000  # in microseconds, as all times are here
LONGEST_LULL = 5 * MINUTE  # a longer leap means that the server no longer had what came between
OLDEST_NEW_POST = timedelta(hours=36)  # anything older is an archive being sent again

_WITHDRAWN = {None, "takendown", "suspended", "deactivated"}


class Stored(Protocol):
    """Says which of the given ids an event already has."""

    def posts(self, uris: Collection[str]) -> Mapping[str, str]:
        """With the keyword that brought each one in."""

    def likes(self, uris: Collection[str]) -> list[str]: ...

    def accounts(self, dids: Collection[str]) -> Collection[str]: ...


class _Written(NamedTuple):
    seen: int
    post: PostRecord
    searched: str  # its text, and the tags that it carries outside the text


@dataclass
class Traffic:
    """Frames are decoded once, however many sources then choose from them."""

    first: int = 0
    last: int = 0
    written: list[_Written] = field(default_factory=list)
    reposts: list[PostRecord] = field(default_factory=list)
    deletions: list[Deletion] = field(default_factory=list)
    likes: dict[str, str] = field(default_factory=dict)
    unlikes: list[str] = field(default_factory=list)
    closed: list[ClosedAccount] = field(default_factory=list)
    withdrawn: set[str] = field(default_factory=set)
    renamed: set[str] = field(default_factory=set)

    def add(self, message: bytes) -> None:
        """A garbled frame is passed over: a replay would only send it again."""
        try:
            frame = orjson.loads(message)
            event = frame.get("payload", frame)
            seen = int(event.get("time_us") or datetime.fromisoformat(event["time"]).timestamp() * 1e6)
            commit, did = event.get("commit", event), event["did"]
            if commit.get("collection") == LIKE:
                self._add_like(f"at://{did}/{LIKE}/{commit['rkey']}", commit)
            elif "collection" in commit:
                self._add_records(seen, frame, commit.get("record"))
            else:
                self._add_account_news(str(did), frame, event)
        except (*MALFORMED, OSError):  # Windows raises OSError for an absurd time
            return
        self.first, self.last = self.first or seen, seen

    def select(self, matcher: KeywordMatcher, handles: Mapping[str, str], cursor: int, stored: Stored) -> Batch:
        """`handles` names the accounts among the keywords by their ids, which are all that frames give."""
        matched = {}
        for seen, post, searched in self.written:
            keyword = matcher.match(searched, handles.get(post.author.key, "") if post.author else "")
            if keyword and seen > cursor - MINUTE:  # the stream may have gone further back for another source
                matched[post.source_id] = replace(post, keyword=keyword)
        edits = [each.post for each in self.written if each.post.is_edit]
        wanted = {*self.likes.values(), *(repost.repost_of for repost in self.reposts)}
        wanted |= {*(post.source_id for post in edits), *(deletion.source_id for deletion in self.deletions)}
        ours = {uri: post.keyword for uri, post in matched.items()} | dict(stored.posts(wanted))
        reposts = [replace(each, keyword=ours[each.repost_of]) for each in self.reposts if each.repost_of in ours]
        ours |= {repost.source_id: repost.keyword for repost in reposts}
        matched |= {
            post.source_id: replace(post, keyword=ours[post.source_id]) for post in edits if post.source_id in ours
        }

        posts = [*matched.values(), *reposts]
        accounts = {post.author.key for post in posts if post.author}
        accounts.update(stored.accounts({*self.withdrawn, *self.renamed, *(each.author_key for each in self.closed)}))
        likes = {uri: subject for uri, subject in self.likes.items() if subject in ours}
        return Batch(
            records=[
                *posts,
                *(deletion for deletion in self.deletions if deletion.source_id in ours),
                *(closed for closed in self.closed if closed.author_key in accounts),
            ],
            likes=likes,
            unlikes=[*stored.likes(self.unlikes), *(likes.keys() & self.unlikes)],
            withdrawn=sorted(self.withdrawn & accounts),
            renamed=sorted(self.renamed & accounts),
            gaps=[(_time(cursor), _time(self.start))] if self.start - cursor > LONGEST_LULL else [],
        )

    @property
    def start(self) -> int:
        return min(self.first, now())

    @property
    def end(self) -> int:
        """Never in the future, as a cursor there would skip posts."""
        return min(self.last, now())

    def _add_like(self, uri: str, commit: Any) -> None:
        if commit["operation"] == "delete":
            self.unlikes.append(uri)
        elif (subject := commit["record"]["subject"]["uri"]).isprintable():
            self.likes[uri] = subject

    def _add_records(self, seen: int, frame: Any, fields: Any) -> None:
        for record in jetstream.parse(frame):
            if isinstance(record, Deletion):
                self.deletions.append(record)
            elif isinstance(record, PostRecord) and (record.is_edit or _time(seen) - record.time < OLDEST_NEW_POST):
                if not record.is_repost:
                    tags = "".join(f" #{tag}" for tag in fields.get("tags") or ())
                    self.written.append(_Written(seen, record, record.text + tags))
                elif record.repost_of.isprintable():
                    self.reposts.append(record)

    def _add_account_news(self, did: str, frame: Any, event: Any) -> None:
        self.closed += [record for record in jetstream.parse(frame) if isinstance(record, ClosedAccount)]
        if "identity" in event:
            self.renamed.add(did)
        elif account := event.get("account"):
            if account["active"]:
                self.withdrawn.discard(did)
            elif account.get("status") in _WITHDRAWN:
                self.withdrawn.add(did)


def now() -> int:
    return time.time_ns() // 1000


def _time(microseconds: int) -> datetime:
    return datetime.fromtimestamp(microseconds / 1e6, UTC)
