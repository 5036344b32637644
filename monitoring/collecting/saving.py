"""Write down what a collector reports: its batches and its failures."""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.db.models import F, Max, Min, Q, QuerySet
from django.utils import timezone

from monitoring.deleting import remove_posts
from monitoring.jobs.queueing import request_analysis
from monitoring.models import Author, Like, Post, Sighting, Source
from monitoring.readers.records import AuthorRecord, Deletion
from monitoring.readers.values import plain
from monitoring.sources.base import Batch, Period
from monitoring.sources.faults import SourceError
from monitoring.storing import store
from monitoring.text.cleaning import digest

_TALLIES = ["last_post", "collected", "recent", "spent", "spent_on_day", "spending_day"]


@transaction.atomic
def save_batch(source: Source, batch: Batch, *, cursor_field: str = "cursor", **changes: Any) -> None:
    """The posts, the cursor and the bill move together or not at all. `changes` are other fields of the source."""
    event = source.event
    event.lock()
    source.refresh_from_db(fields=_TALLIES)
    stored = store(event, batch.records)
    _note_sightings(source, batch.local_ids)
    vanished = source.sightings.filter(local_id__in=batch.vanished).values_list("post__source_id", flat=True)
    store(event, [Deletion(source.network, source_id) for source_id in vanished])
    withdrawn = authors_of(source, batch.withdrawn)
    remove_posts(event, Post.objects.filter(Q(author__in=withdrawn) | Q(original_author__in=withdrawn)))
    authors_of(source, batch.renamed).update(followers=None)
    _count_likes(source, batch)
    _update_profiles(source, batch.profiles)
    for period in batch.gaps:
        _note_gap(source, period)

    source.count_posts(list(Post.objects.filter(pk__in=stored.new).values_list("time", flat=True)))
    source.spend(Decimal(batch.cost) / 1000)
    if batch.cursor is not None:
        changes[cursor_field] = batch.cursor
    Source.objects.filter(pk=source.pk).update(**{name: getattr(source, name) for name in _TALLIES}, **changes)
    if batch.profiles or (not batch.is_empty and event.changes.exists()):  # alerts go by followers too
        request_analysis(event)


def save_fault(source: Source, error: SourceError, **changes: object) -> None:
    """Does nothing if someone has changed the source meanwhile, as the fault may be that of its old settings."""
    Source.objects.filter(pk=source.pk, revision=source.revision).update(
        fault=error.fault, fault_detail=error.detail[:300], fault_time=timezone.now(), **changes
    )


def save_failure(source: Source, error: SourceError, failures: int, wait: float) -> None:
    state = Source.State.STOPPED if error.fault.is_final else Source.State.RUNNING
    save_fault(source, error, state=state, failures=failures, retry_at=timezone.now() + timedelta(seconds=wait))


def posts_of(source: Source, source_ids: Iterable[str]) -> QuerySet[Post]:
    return source.event.posts.filter(network=source.network, source_id__in=source_ids)


def like_digest(source: Source, like_id: str) -> int:
    return digest(f"{source.event_id} {like_id}")


def likes_of(source: Source, like_ids: Iterable[str]) -> QuerySet[Like]:
    return Like.objects.filter(digest__in=[like_digest(source, like_id) for like_id in like_ids])


def authors_of(source: Source, keys: Iterable[str]) -> QuerySet[Author]:
    return source.event.authors.filter(network=source.network, key__in=keys)


def _note_sightings(source: Source, local_ids: dict[str, str]) -> None:
    posts = source.event.posts.federated().filter(url__in=local_ids, is_repost=False).values_list("pk", "url")
    sightings = [Sighting(source=source, post_id=pk, local_id=local_ids[url]) for pk, url in posts]
    Sighting.objects.bulk_create(sightings, ignore_conflicts=True)


def _count_likes(source: Source, batch: Batch) -> None:
    posts = dict(posts_of(source, set(batch.likes.values())).values_list("source_id", "pk"))
    known = set(likes_of(source, batch.likes).values_list("digest", flat=True))
    new = [
        Like(post_id=posts[source_id], digest=key)
        for like_id, source_id in batch.likes.items()
        if source_id in posts and (key := like_digest(source, like_id)) not in known
    ]
    Like.objects.bulk_create(new)
    differences = Counter(like.post_id for like in new)
    taken_back = likes_of(source, batch.unlikes)
    differences.subtract(taken_back.values_list("post", flat=True))
    taken_back.delete()
    for pk, difference in differences.items():
        Post.objects.filter(pk=pk, likes__gte=-difference).update(likes=F("likes") + difference)


def _update_profiles(source: Source, profiles: list[AuthorRecord]) -> None:
    for who in profiles:
        authors_of(source, [who.key]).update(
            handle=who.handle,
            folded_handle=Author.fold_handle(who.handle),
            name=plain(who.name)[:300],
            followers=who.followers,
        )


def _note_gap(source: Source, period: Period) -> None:
    """Gaps that touch become one."""
    start, end = period
    touching = source.event.gaps.filter(network=source.network, start__lte=end, end__gte=start)
    span = touching.aggregate(first=Min("start", default=start), last=Max("end", default=end))
    touching.delete()
    source.event.gaps.create(network=source.network, start=min(start, span["first"]), end=max(end, span["last"]))
