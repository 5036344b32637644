"""The job that imports a file, or undoes that."""

import gc
import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import batched, islice

from django.db import transaction
from django.utils.translation import gettext_noop

from monitoring.deleting import remove_posts
from monitoring.errors import InputError
from monitoring.importing.uploads import finish
from monitoring.jobs.progress import CancelledError, Progress
from monitoring.models import Import, ImportedPost, Job, Post
from monitoring.readers import reasons
from monitoring.readers.options import ReadOptions
from monitoring.readers.posts import open_posts
from monitoring.readers.previews import preview
from monitoring.readers.records import Deletion, Item, Record, Remark, Skipped
from monitoring.signals import posts_marked
from monitoring.storing import store

CHUNK_SIZE = 2000  # items in one transaction: on SQLite, other writers wait for it

_COUNTS = ["position", "new", "known", "skipped", "skips", "remarks"]


def run(job: Job, progress: Progress) -> None:
    upload = job.event.imports.filter(pk=job.subject).first()
    if upload is None or not upload.is_busy:
        return
    try:
        if upload.state == Import.State.UNDOING:
            _remove_posts(upload, progress)
            finish(upload, Import.State.UNDONE)
        else:
            _import(upload, progress)
            finish(upload, Import.State.DONE)
    except CancelledError:
        if Import.objects.filter(pk=upload.pk).exists():
            finish(upload, Import.State.STOPPED)
        raise
    except InputError as error:
        # Deep in the file lay something that its start did not show. A refused file leaves no posts behind.
        _remove_posts(upload, Progress())
        finish(upload, Import.State.UNDONE, str(error))
        raise


def _import(upload: Import, progress: Progress) -> None:
    if not upload.checksum:
        _undo_other_readings(upload)
    with open_posts(upload.path, ReadOptions(**upload.options)) as file, _rare_garbage_collection():
        for chunk in batched(islice(file.items(), upload.position, None), CHUNK_SIZE):
            done, total = file.progress
            progress.report(gettext_noop("Importing posts"), 100 * done // max(total, 1), 100)
            _store_chunk(upload, chunk)
    if about := upload.options.get("about"):
        posts_marked.send(Import, event=upload.event, about=about)


def _undo_other_readings(upload: Import) -> None:
    """A file comes again once its zone, columns or subject are put right. Its posts would stay wrong, or be doubled."""
    with upload.path.open("rb") as file:
        upload.checksum = hashlib.file_digest(file, "sha256").hexdigest()
    standing = [each for each in upload.event.imports.filter(checksum=upload.checksum) if each.can_be_undone]
    readings = {earlier: ReadOptions(**earlier.options) for earlier in standing}
    if not upload.options.get("about"):
        upload.options["about"] = next((theirs.about for theirs in readings.values() if theirs.about), "")
    ours = ReadOptions(**upload.options)
    for earlier, theirs in readings.items():
        is_revised = theirs != ours and theirs.about in ("", ours.about)
        if is_revised and preview(upload.path, theirs).posts != preview(upload.path, ours).posts:
            _remove_posts(earlier, Progress())
            finish(earlier, Import.State.UNDONE)
            upload.note_remark(reasons.REREAD)
    upload.save(update_fields=["checksum", "options", "remarks"])


@contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    """Parsed JSON is many objects without cycles. Searching them for cycles took a quarter of an import's time."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@transaction.atomic
def _store_chunk(upload: Import, chunk: Sequence[Item]) -> None:
    """The posts and the counts are committed together, so they agree after any crash."""
    records: list[Record] = []
    for item in chunk:
        if isinstance(item, Skipped):
            upload.note_skipped(item)
        elif isinstance(item, Remark):
            upload.note_remark(item.text)
        else:
            records.append(item)
    stored = store(upload.event, records, upload)
    upload.position += len(chunk)
    upload.new += len(stored.new)
    upload.known += len(stored.known)
    upload.note_remark(reasons.DELETIONS, sum(isinstance(record, Deletion) for record in records))
    upload.note_remark(reasons.DELETED, stored.deleted)
    upload.note_remark(reasons.UNMATCHED_REPOSTS, stored.unmatched)
    upload.save(update_fields=_COUNTS)


def _remove_posts(upload: Import, progress: Progress) -> None:
    """Those that nothing else has brought."""
    total, done = upload.brought.count(), 0
    while ids := list(upload.brought.values_list("post", flat=True)[:CHUNK_SIZE]):
        progress.report(gettext_noop("Removing posts"), done, total)
        with transaction.atomic():
            upload.event.lock()
            origins = list(ImportedPost.objects.filter(post__in=ids).values_list("pk", "post", "upload"))
            own = {post: pk for pk, post, origin in origins if origin == upload.pk}
            shared = {post for _, post, origin in origins if origin != upload.pk}
            ImportedPost.objects.filter(pk__in=own.values()).delete()
            remove_posts(upload.event, Post.objects.filter(pk__in=own.keys() - shared))
        done += len(ids)
