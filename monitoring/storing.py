"""The one way in for posts, whether from a file, a live source or the API."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.db import transaction

from monitoring.bulk import batched, insert_rows
from monitoring.deleting import author_tombstone, delete_posts, erase_author, forget_unused_texts, post_tombstone
from monitoring.models import Author, Change, Event, Post, Text
from monitoring.readers.records import AuthorRecord, ClosedAccount, Deletion, PostRecord, Record
from monitoring.text.cleaning import digest

BATCH_SIZE = 2000

_COPIED_FIELDS = (
    *("network", "source_id", "time", "is_repost", "repost_of", "quote_of", "reply_to"),
    *("url", "likes", "reposts", "keyword"),
)


@dataclass
class Stored:
    """Ids of the posts that were added, and of those that were there already."""

    new: list[int] = field(default_factory=list)
    known: list[int] = field(default_factory=list)
    deleted: int = 0  # records of posts that their authors had deleted


def store(event: Event, records: Iterable[Record]) -> Stored:
    """Save `records` in one transaction, and mark what they make stale. The caller then asks for an analysis."""
    stored = Stored()
    with transaction.atomic():
        event.lock()
        for batch in batched(records, BATCH_SIZE):
            _store_posts(event, [record for record in batch if isinstance(record, PostRecord)], stored)
            delete_posts(event, [record for record in batch if isinstance(record, Deletion)])
            for record in batch:
                if isinstance(record, ClosedAccount):
                    erase_author(event, record.network, record.author_key)
    return stored


def text_digest(content: str, about: str = "") -> int:
    return digest(f"{about}\0{content}")


def _store_posts(event: Event, records: Sequence[PostRecord], stored: Stored) -> None:
    alive = _not_deleted(event, records)
    stored.deleted += len(records) - len(alive)
    known = _post_ids(event, alive)
    new: dict[tuple[str, str], PostRecord] = {}
    for record in alive:
        key = (record.network, record.source_id)
        if key not in known and (key not in new or record.is_edit):
            new[key] = record
    added = _insert_posts(event, list(new.values()))
    stored.new += added.values()
    for record in alive:
        key = (record.network, record.source_id)
        if new.get(key) is not record:
            stored.known.append(known.get(key) or added[key])
        if record.is_edit and key in known:
            _edit(event, known[key], record)


def _not_deleted(event: Event, records: Sequence[PostRecord]) -> Sequence[PostRecord]:
    if not event.tombstones.exists():
        return records
    fingerprints = [
        {post_tombstone(record.network, source_id) for source_id in (record.source_id, record.repost_of) if source_id}
        | {author_tombstone(record.network, who.key) for who in (record.author, record.original_author) if who}
        for record in records
    ]
    buried = set(event.tombstones.filter(digest__in=set().union(*fingerprints)).values_list("digest", flat=True))
    return [record for record, own in zip(records, fingerprints, strict=True) if buried.isdisjoint(own)]


def _post_ids(event: Event, records: Sequence[PostRecord]) -> dict[tuple[str, str], int]:
    posts = event.posts.filter(source_id__in={record.source_id for record in records})
    return {(network, source_id): pk for network, source_id, pk in posts.values_list("network", "source_id", "pk")}


def _insert_posts(event: Event, records: Sequence[PostRecord]) -> dict[tuple[str, str], int]:
    texts, authors = _text_ids(event, records), _author_ids(event, records)
    insert_rows(
        Post,
        ("event", "text", "author", "original_author", "links", "media", *_COPIED_FIELDS),
        (
            (
                event.pk,
                text_id,
                record.author and authors[record.network, record.author.key],
                record.original_author and authors[record.network, record.original_author.key],
                record.links or None,
                record.media or None,
                *(getattr(record, name) for name in _COPIED_FIELDS),
            )
            for record, text_id in zip(records, texts, strict=True)
        ),
    )
    wanted = {(record.network, record.source_id) for record in records}
    added = {key: pk for key, pk in _post_ids(event, records).items() if key in wanted}
    Change.note(event, Change.Subject.POSTS, added.values())
    Change.note(event, Change.Subject.PERIOD, {int(record.time.timestamp()) for record in records})
    return added


def _edit(event: Event, post_id: int, record: PostRecord) -> None:
    post = Post.objects.select_related("text").get(pk=post_id)
    if post.text.content == record.text:
        return
    record.about = post.text.about
    reposts = event.posts.filter(network=post.network, repost_of__gt="", repost_of=post.source_id)
    ids = [post_id, *reposts.values_list("pk", flat=True)]
    Post.objects.filter(pk__in=ids).update(
        text=_text_ids(event, [record])[0], links=record.links or None, media=record.media or None
    )
    Change.note(event, Change.Subject.POSTS, ids)
    forget_unused_texts(event, [post.text_id])


def _text_ids(event: Event, records: Sequence[PostRecord]) -> list[int]:
    digests = [text_digest(record.text, record.about) for record in records]
    ids = dict(event.texts.filter(digest__in=set(digests)).values_list("digest", "pk"))
    new = {key: record for key, record in zip(digests, records, strict=True) if key not in ids}
    insert_rows(
        Text,
        ("event", "digest", "content", "about"),
        ((event.pk, key, record.text, record.about) for key, record in new.items()),
    )
    ids.update(event.texts.filter(digest__in=new).values_list("digest", "pk"))
    return [ids[key] for key in digests]


def _author_ids(event: Event, records: Sequence[PostRecord]) -> dict[tuple[str, str], int]:
    authors: dict[tuple[str, str], AuthorRecord] = {
        (record.network, who.key): who for record in records for who in (record.original_author, record.author) if who
    }

    def stored_ids() -> dict[tuple[str, str], int]:
        rows = event.authors.filter(network__in={n for n, _ in authors}, key__in={key for _, key in authors})
        return {(network, key): pk for network, key, pk in rows.values_list("network", "key", "pk")}

    known = stored_ids()
    insert_rows(
        Author,
        ("event", "network", "key", "handle", "folded_handle", "name", "followers"),
        (
            (event.pk, network, key, who.handle, Author.fold_handle(who.handle), who.name, who.followers)
            for (network, key), who in authors.items()
            if (network, key) not in known
        ),
    )
    return stored_ids()
