"""Every event's Bluesky sources, on one connection.

A source that is far behind the others, because it looks back or was paused, would hold them all up. It catches up
on a second connection, and then joins them.
"""

from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass
from itertools import batched
from threading import Event as Signal

from django.conf import settings

from monitoring.collecting.networks import matcher_of
from monitoring.collecting.running import Run, reporting
from monitoring.collecting.saving import authors_of, like_digest, likes_of, posts_of
from monitoring.models import Source
from monitoring.models.sources import FAR_BEHIND
from monitoring.sources.bluesky import jetstream
from monitoring.sources.bluesky.api import PROFILES_PER_CALL, fetch_profiles
from monitoring.sources.bluesky.traffic import MINUTE, Traffic, now
from monitoring.sources.faults import SourceError
from monitoring.sources.web import Web

CAUGHT_UP = MINUTE // 2


@dataclass(frozen=True)
class _StoredIds:
    source: Source

    def posts(self, uris: Collection[str]) -> dict[str, str]:
        return dict(posts_of(self.source, uris).values_list("source_id", "keyword"))

    def likes(self, uris: Collection[str]) -> list[str]:
        known = set(likes_of(self.source, uris).values_list("digest", flat=True))
        return [uri for uri in uris if like_digest(self.source, uri) in known] if known else []

    def accounts(self, dids: Collection[str]) -> list[str]:
        return list(authors_of(self.source, dids).values_list("key", flat=True))


class _Follower(Run):
    """A source's place in the stream."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.position = round(source.position.timestamp() * 1e6)
        self._handles: dict[str, str] = source.cursor.get("handles", {})

    def resolve_handles(self) -> None:
        for unknown in batched(set(matcher_of(self.source).accounts) - set(self._handles.values()), PROFILES_PER_CALL):
            with Web(guarded=False) as web:
                profiles = fetch_profiles(settings.BLUESKY_PUBLIC_URL, web, unknown)
            self._handles |= {who.key: who.handle for who in profiles}

    def take(self, traffic: Traffic) -> None:
        batch = traffic.select(matcher_of(self.source), self._handles, self.position, _StoredIds(self.source))
        position = max(self.position, traffic.end)
        batch.cursor = {"time": position, "handles": self._handles}
        has_caught_up = self.source.is_catching_up and now() - position < CAUGHT_UP
        self.save(batch, **({"is_catching_up": False} if has_caught_up else {}))
        self.position = position


def follow_stream(is_catching_up: bool, stop: Signal) -> None:
    """Ends when the set of sources changes. The next run starts from the earliest of their cursors."""
    sources = Source.objects.due().filter(network=Source.Network.BLUESKY, is_catching_up=is_catching_up)
    followers = [_Follower(source) for source in sources.select_related("event")]
    if not followers:
        return
    lead = max(follower.source.position for follower in followers)
    behind = [each.source.pk for each in followers if lead - each.source.position > FAR_BEHIND]
    if behind and not is_catching_up:
        sources.filter(pk__in=behind).update(is_catching_up=True)
        return
    if not all(follower.attempt(follower.resolve_handles) for follower in followers):
        return

    def fail_all(error: SourceError) -> None:
        failures = max(follower.source.failures for follower in followers)
        for follower in followers:
            follower.source.failures = failures  # so that they come back together, to the same server
            follower.fail(error)

    revisions = [(follower.source.pk, follower.source.revision) for follower in followers]
    url = settings.JETSTREAM_URLS[followers[0].source.failures % len(settings.JETSTREAM_URLS)]
    with reporting(fail_all), closing(jetstream.listen(url, min(each.position for each in followers))) as stream:
        for traffic in stream:
            if stop.is_set() or list(sources.values_list("pk", "revision")) != revisions:
                return
            if not all(follower.attempt(follower.take, traffic) for follower in followers):
                return
