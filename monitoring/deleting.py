"""The one way out for posts: from the database, the search index and, at the next analysis, the summaries."""

from collections.abc import Collection, Iterable, Sequence
from itertools import batched

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal

from monitoring.models import Author, Change, Event, Post, Text, Tombstone
from monitoring.readers.records import FEDERATED_NETWORK, Deletion
from monitoring.text.cleaning import digest

BATCH_SIZE = 2000

# Sent with `event` and `ids` just before rows go, so that whatever quotes them (a topic's title) can let go.
posts_leaving = Signal()
texts_leaving = Signal()
# Sent with `event`, `source_ids` and their texts' `digests` once posts are gone for good.
posts_erased = Signal()


def post_tombstone(network: str, source_id: str) -> int:
    return digest(f"post\0{network}\0{source_id}")


def version_tombstone(network: str, source_id: str) -> int:
    """For a post that an edit replaced. Its reposts stay."""
    return digest(f"version\0{network}\0{source_id}")


def author_tombstone(network: str, key: str) -> int:
    return digest(f"author\0{network}\0{key}")


def handle_tombstone(handle: str) -> int:
    """For an erased author on any network. Another export of the same posts may name neither network nor account."""
    return digest(f"handle\0{Author.fold_handle(handle)}")


@transaction.atomic
def delete_posts(event: Event, deletions: Sequence[Deletion]) -> None:
    """Remove posts and their reposts for good: no later import brings them back."""
    for network, keeps_reposts in {(deletion.network, deletion.keeps_reposts) for deletion in deletions}:
        alike = (each for each in deletions if (each.network, each.keeps_reposts) == (network, keeps_reposts))
        for ids in batched((deletion.source_id for deletion in alike), BATCH_SIZE):
            _bury(event, ((version_tombstone if keeps_reposts else post_tombstone)(network, each) for each in ids))
            posts = event.posts.filter(network=network, source_id__in=ids)
            if network == FEDERATED_NETWORK:
                _delete_by_address(event, posts)
            remove_posts(event, posts, for_good=True)
            if not keeps_reposts:
                remove_posts(event, reposts_of(event, network, ids), for_good=True)
            posts_erased.send(Post, event=event, source_ids=ids, digests=())  # an undo may have taken them earlier


def _delete_by_address(event: Event, posts: QuerySet[Post]) -> None:
    addresses = list(posts.filter(is_repost=False).exclude(url="").values_list("url", flat=True))
    _bury(event, (post_tombstone(FEDERATED_NETWORK, address) for address in addresses))
    remove_posts(event, event.posts.federated().filter(url__in=addresses), for_good=True)


@transaction.atomic
def erase_author(event: Event, network: str, key: str) -> None:
    """Remove an author, their posts and others' reposts of them, for good."""
    _bury(event, [author_tombstone(network, key)])
    for author in event.authors.filter(network=network, key=key):
        remove_posts(event, Post.objects.filter(Q(author=author) | Q(original_author=author)), for_good=True)
        author.delete()


@transaction.atomic
def erase_namesakes(event: Event, handle: str) -> int:
    """Erase every account with this handle, whatever its network. Returns how many there were."""
    authors = list(event.authors.filter(folded_handle=Author.fold_handle(handle)))
    for author in authors:
        _bury(event, [handle_tombstone(handle)])
        erase_author(event, author.network, author.key)
    return len(authors)


def reposts_of(event: Event, network: str, source_ids: Collection[str]) -> QuerySet[Post]:
    # Excluding the empty id lets the database use the partial index.
    return event.posts.filter(network=network, repost_of__in=source_ids).exclude(repost_of="")


def remove_posts(event: Event, posts: QuerySet[Post], *, for_good: bool = False) -> int:
    """Remove posts without a tombstone, as undoing an import does. Returns how many went."""
    removed = 0
    columns = posts.values_list("pk", "source_id", "time", "text", "text__digest", "author", "original_author")
    while rows := list(columns[:BATCH_SIZE]):
        ids, source_ids, times, texts, digests, authors, original_authors = zip(*rows, strict=True)
        with transaction.atomic():
            event.lock()
            posts_leaving.send(Post, event=event, ids=ids)
            Post.objects.filter(pk__in=ids).delete()
            forget_unused_texts(event, texts)
            Author.objects.filter(pk__in={*authors, *original_authors}, posts=None, reposts_received=None).delete()
            Change.note(event, Change.Subject.POSTS, ids)
            Change.note(event, Change.Subject.PERIOD, {int(time.timestamp()) for time in times})
            if for_good:
                posts_erased.send(Post, event=event, source_ids=source_ids, digests=digests)
        removed += len(rows)
    return removed


def forget_unused_texts(event: Event, candidates: Collection[int]) -> None:
    if ids := list(Text.objects.filter(pk__in=set(candidates), posts=None).values_list("pk", flat=True)):
        texts_leaving.send(Text, event=event, ids=ids)
        Text.objects.filter(pk__in=ids).delete()
        Change.note(event, Change.Subject.TEXTS, ids)


def _bury(event: Event, fingerprints: Iterable[int]) -> None:
    Tombstone.objects.bulk_create((Tombstone(event=event, digest=each) for each in fingerprints), ignore_conflicts=True)
