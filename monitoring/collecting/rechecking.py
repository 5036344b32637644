"""Keep stored posts true to their networks, where the stream or the polls do not say enough."""

from collections.abc import Callable
from contextlib import closing
from datetime import timedelta
from functools import partial
from threading import Event as Signal

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from monitoring.collecting.networks import allowance_of, mastodon_for, web_for, x_api
from monitoring.collecting.running import carries_on, reporting
from monitoring.collecting.saving import save_batch, save_fault
from monitoring.models import Source
from monitoring.readers.records import AuthorRecord
from monitoring.sources import mastodon
from monitoring.sources.base import Batch, Batches
from monitoring.sources.bluesky.api import PROFILES_PER_CALL, fetch_profiles
from monitoring.sources.faults import SourceError
from monitoring.sources.web import Web
from monitoring.sources.x import compliance

PROFILE_PAUSE_SECONDS = 0.2
LONGEST_RETRY = timedelta(hours=1)
SHORTEST_RETRY = timedelta(minutes=1)


def _resolve_profiles(source: Source, _: Web) -> Batches:
    """The stream names authors only by id."""
    unresolved = source.event.authors.filter(network=source.network, followers=None, key__startswith="did:")
    if not unresolved.exists():
        return
    with Web(guarded=False) as web:
        while handles := dict(unresolved.values_list("key", "handle")[:PROFILES_PER_CALL]):
            profiles = {key: AuthorRecord(handle, account_id=key, followers=0) for key, handle in handles.items()}
            profiles |= {who.key: who for who in fetch_profiles(settings.BLUESKY_PUBLIC_URL, web, list(handles))}
            yield Batch(profiles=list(profiles.values()), pause=PROFILE_PAUSE_SECONDS)


def _recheck_statuses(source: Source, web: Web) -> Batches:
    """Newest first. The cursor lets a long round go on after a restart."""
    collector, before = mastodon_for(source, web), source.recheck_cursor.get("before", 2**63 - 1)
    sightings = source.sightings.order_by("-pk").values_list("pk", "local_id")
    while local_ids := dict(sightings.filter(pk__lt=before)[: mastodon.RECHECK_SIZE]):
        batch, before = collector.recheck(list(local_ids.values())), min(local_ids)
        batch.cursor = {"before": before}
        yield batch
    yield Batch(cursor={})


def _run_compliance_job(source: Source, web: Web) -> Batches:
    collected = source.event.posts.filter(network=source.network).exclude(keyword="")
    keywords = dict(collected.values_list("source_id", "keyword"))
    return compliance.recheck(x_api(source, web), keywords, partial(allowance_of, source))


RECHECKS: dict[str, tuple[Callable[[Source, Web], Batches], timedelta]] = {
    Source.Network.BLUESKY: (_resolve_profiles, timedelta(seconds=3)),
    Source.Network.MASTODON: (_recheck_statuses, timedelta(minutes=10)),
    Source.Network.X: (_run_compliance_job, timedelta(hours=12)),
}


def due_for_recheck() -> QuerySet[Source]:
    """A source that stopped at its cap still owes its authors their deletions."""
    sources = Source.objects.filter(network__in=RECHECKS, next_recheck__lte=timezone.now())
    return sources.filter(event__is_being_deleted=False).exclude(state=Source.State.PAUSED)


def recheck(source_id: int, stop: Signal) -> None:
    if not (source := due_for_recheck().select_related("event").filter(pk=source_id).first()):
        return
    start, interval = RECHECKS[source.network]

    def try_later(error: SourceError) -> None:
        wait = max(timedelta(seconds=error.retry_after), min(interval, LONGEST_RETRY), SHORTEST_RETRY)
        Source.objects.filter(pk=source_id).update(next_recheck=timezone.now() + wait)
        if source.state == Source.State.RUNNING:  # otherwise the page keeps saying why it stopped
            save_fault(source, error)

    with reporting(try_later), web_for(source) as web, closing(start(source, web)) as batches:
        for batch in batches:
            save_batch(source, batch, cursor_field="recheck_cursor")
            if not carries_on(source, stop, batch.pause):
                return
        Source.objects.filter(pk=source_id).update(next_recheck=timezone.now() + interval)
