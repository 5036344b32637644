"""Labels in and out. What is exported can be imported again, here or in another installation."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import batched, chain
from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from analytics.models import Annotation, Round
from analytics.truth.labels import MEASURING, LabelledPost, Labels, labelled_texts
from analytics.truth.moments import import_moments
from analytics.truth.recording import BATCH_SIZE, update_verdicts
from analytics.truth.tables import COLUMNS, NOT_LABELLED, Entry, read_entries
from monitoring.errors import InputError
from monitoring.models import Event
from monitoring.readers.limits import MEGABYTE
from monitoring.readers.tables import open_table

MAX_BYTES = 100 * MEGABYTE
HEADER = ("id", "network", "label", "entities", "target", "topic", "queue", "note", "text")


def import_labels(event: Event, path: Path, user: User | None = None) -> str:
    """Import all of a file or none of it, and say what happened. Importing it again changes nothing."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(_("A file of labels may be up to %(limit)s MB.") % {"limit": MAX_BYTES // MEGABYTE})
    with open_table(path, chain(*COLUMNS.values())) as table:
        if table.find("required"):
            return _("Moments added: %(added)s.") % {"added": import_moments(event, path)}
        entries = read_entries(table, dict(event.entities.values_list("key", "title")))
    if not entries:
        raise InputError(_("The file holds no labels."))
    located = list(_locate(event, entries))
    missing = [entry.source_id for entry, digest in located if digest is None]
    if len(missing) == len(entries):
        raise InputError(_("None of the ids, such as “%(id)s”, is a post of this event.") % {"id": missing[0][:80]})
    added = _save(event, [(entry, digest) for entry, digest in located if digest is not None], user)
    counts = {"added": f"{added:,}", "known": f"{len(entries) - len(missing) - added:,}"}
    message = _("Posts with new labels: %(added)s. Unchanged: %(known)s.") % counts
    if missing:
        details = {"missing": f"{len(missing):,}", "id": missing[0][:80]}
        message += " " + _("Left out because the event has no such post: %(missing)s, such as “%(id)s”.") % details
    return message


def label_rows(event: Event) -> Iterator[Sequence[str]]:
    """A row per labelled post, then one for its sentiment toward each entity. Deleted posts are left out."""
    keys = set(event.entities.values_list("key", flat=True))
    for batch in batched(chain(*labelled_texts(event.annotations.all()).values()), BATCH_SIZE):
        posts = event.posts.filter(source_id__in=[post.source_id for post in batch])
        rows = posts.values_list("source_id", "text__digest", "network", "text__content")
        stored = {(source_id, digest): rest for source_id, digest, *rest in rows}
        for post in batch:
            if found := stored.get((post.source_id, post.digest)):
                (network, text), labels = found, post.labels.within(keys)
                entities = NOT_LABELLED if labels.entities is None else ";".join(labels.entities)
                yield post.source_id, network, labels.sentiment, entities, "", labels.topic, post.queue, post.note, text
                for target, label in labels.toward.items():
                    yield post.source_id, network, label, "", target, "", post.queue, "", ""


def _locate(event: Event, entries: Sequence[Entry]) -> Iterator[tuple[Entry, int | None]]:
    """Each entry with the digest of its post's text."""
    for batch in batched(entries, BATCH_SIZE):
        stored: defaultdict[str, dict[str, int]] = defaultdict(dict)
        posts = event.posts.filter(source_id__in=[entry.source_id for entry in batch])
        for source_id, network, digest in posts.values_list("source_id", "network", "text__digest"):
            stored[source_id][network] = digest
        for entry in batch:
            by_network = stored[entry.source_id]
            digests = {by_network[entry.network]} if entry.network in by_network else set(by_network.values())
            if len(digests) > 1:
                problem = _("Posts of several networks have the id “%(id)s”. Add a network column.")
                raise InputError(problem % {"id": entry.source_id})
            yield entry, next(iter(digests), None)


@transaction.atomic
def _save(event: Event, located: Sequence[tuple[Entry, int]], user: User | None) -> int:
    event.lock()
    known = {(post.digest, post.source_id): post for post in chain(*labelled_texts(event.annotations.all()).values())}
    annotations = [
        Annotation(
            event=event,
            digest=digest,
            source_id=entry.source_id,
            annotator=user,
            queue=entry.queue,
            round=Round.IMPORT,
            note=entry.note,
            **vars(news),
        )
        for entry, digest in located
        if (news := _news(entry, known.get((digest, entry.source_id))))
    ]
    Annotation.objects.bulk_create(annotations, BATCH_SIZE)
    update_verdicts(event, {annotation.digest for annotation in annotations})
    return len(annotations)


def _news(entry: Entry, known: LabelledPost | None) -> Labels:
    """What a file said before is not said again, or it would undo the corrections made since."""
    if known is None:
        return entry.labels
    return entry.labels - known.imported - (known.for_measuring if entry.queue in MEASURING else known.labels)
