from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import batched, chain
from operator import attrgetter

from django.db import transaction

from monitoring.bulk import insert_rows
from monitoring.deleting import (
    author_tombstone,
    delete_posts,
    erase_author,
    handle_tombstone,
    post_tombstone,
    version_tombstone,
)
from monitoring.models import Change, Event, Import, ImportedPost, Post
from monitoring.readers.records import ClosedAccount, Deletion, PostRecord, Record
from monitoring.readers.tidying import tidy
from monitoring.storing.authors import Key, author_ids
from monitoring.storing.federated import adopt_stored_ids
from monitoring.storing.known import Known, find_known, key_of, part_namesakes, update_known, with_originals
from monitoring.storing.lookups import among
from monitoring.storing.texts import text_ids

BATCH_SIZE = 2000

_copied_values = attrgetter(*Post.AS_IN_RECORDS)
_post_names = attrgetter("source_id", "repost_of", "federated_address")


@dataclass
class Stored:
    """Ids of the posts that were added, and of those that were there already."""

    new: list[int] = field(default_factory=list)
    known: list[int] = field(default_factory=list)
    deleted: int = 0  # records of posts that their authors had deleted
    unmatched: int = 0  # reposts without text whose originals are not stored


def store(event: Event, records: Iterable[Record], upload: Import | None = None) -> Stored:
    """Save `records` in one transaction, and mark what they make stale. The caller then asks for an analysis.

    Posts stored without an `upload` stay, whatever import is undone.
    """
    stored = Stored()
    with transaction.atomic():
        event.lock()
        for batch in batched(map(tidy, records), BATCH_SIZE):
            delete_posts(event, [record for record in batch if isinstance(record, Deletion)])
            for record in batch:
                if isinstance(record, ClosedAccount):
                    erase_author(event, record.network, record.author_key)
            posts = [record for record in batch if isinstance(record, PostRecord)]
            adopt_stored_ids(event, posts)
            alive = _not_deleted(event, posts)
            whole = with_originals(event, alive)
            new, known = _store_posts(event, whole)
            _note_origin(upload, new, set(known).difference(new))
            stored.new += new
            stored.known += known
            stored.deleted += len(posts) - len(alive)
            stored.unmatched += len(alive) - len(whole)
    return stored


def _not_deleted(event: Event, records: Sequence[PostRecord]) -> Sequence[PostRecord]:
    if not event.tombstones.exists():
        return records
    fingerprints = [
        {post_tombstone(record.network, name) for name in _post_names(record) if name}
        | {author_tombstone(record.network, who.key) for who in (record.author, record.original_author) if who}
        | {handle_tombstone(who.handle) for who in (record.author, record.original_author) if who}
        | {version_tombstone(record.network, record.source_id)}
        for record in records
    ]
    buried = set(event.tombstones.filter(digest__in=among(chain(*fingerprints))).values_list("digest", flat=True))
    return [record for record, own in zip(records, fingerprints, strict=True) if buried.isdisjoint(own)]


def _store_posts(event: Event, records: Sequence[PostRecord]) -> tuple[list[int], list[int]]:
    """Returns an id for each record: of those that were new, and of the others."""
    known = find_known(event, records)
    known |= find_known(event, part_namesakes(records, known, event.zone))
    authors = author_ids(event, records)
    new: dict[Key, PostRecord] = {}
    seen_again = []
    for record in records:
        if key_of(record) in known or new.setdefault(key_of(record), record) is not record:
            seen_again.append(record)
    added = _insert_posts(event, new, authors)
    for key in {key_of(record) for record in seen_again}.intersection(new):
        known[key] = Known.of(new[key], added[key])
    sightings = [(known[key_of(record)], record) for record in seen_again]
    update_known(event, sightings)
    return list(added.values()), [post.pk for post, _ in sightings]


def _insert_posts(event: Event, new: dict[Key, PostRecord], authors: dict[Key, int]) -> dict[Key, int]:
    records = list(new.values())
    insert_rows(
        Post,
        ("event", "text", "author", "original_author", "links", "media", *Post.AS_IN_RECORDS),
        (
            (
                event.pk,
                text_id,
                record.author and authors[record.network, record.author.key],
                record.original_author and authors[record.network, record.original_author.key],
                record.links or None,
                record.media or None,
                *_copied_values(record),
            )
            for record, text_id in zip(records, text_ids(event, records), strict=True)
        ),
    )
    posts = event.posts.filter(source_id__in=among(source_id for _, source_id in new))
    ids = {(network, source_id): pk for network, source_id, pk in posts.values_list("network", "source_id", "pk")}
    added = {key: ids[key] for key in new}
    Change.note(event, Change.Subject.POSTS, added.values())
    Change.note(event, Change.Subject.PERIOD, {int(record.time.timestamp()) for record in records})
    return added


def _note_origin(upload: Import | None, new: list[int], known: set[int]) -> None:
    """A post has `ImportedPost` rows only while imports alone have brought it."""
    earlier = ImportedPost.objects.filter(post__in=among(known))
    if upload is None:
        earlier.delete()
        return
    origins = list(earlier.values_list("post", "upload"))
    shared = {post for post, _ in origins} - {post for post, origin in origins if origin == upload.pk}
    insert_rows(ImportedPost, ("upload", "post"), ((upload.pk, post) for post in [*new, *shared]))
