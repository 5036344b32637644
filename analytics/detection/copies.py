"""The copy of an event that the Replay button plays its posts into."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from analytics.detection.replaying import MOST_POSTS, play
from analytics.models import Detection
from monitoring.deleting import remove_posts
from monitoring.errors import InputError
from monitoring.jobs.progress import Progress
from monitoring.jobs.queueing import request_analysis, request_job
from monitoring.models import Event, Job, Post, Role, Tombstone
from monitoring.readers.records import PostRecord


@transaction.atomic
def start_replay(original: Event, organiser: User, speed: float) -> Event:
    """A new event like `original`, into which its posts are played. It has no sources and no alerts.

    Nor has it seed keywords, which would turn away posts that came from files or through a source's own keywords.
    """
    stem = f"{original.slug[:45]}-replay"
    taken = set(Event.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    copy = Event.objects.create(
        slug=next(slug for number in range(1, len(taken) + 2) if (slug := f"{stem}-{number}") not in taken),
        name=_("%(event)s (replay)") % {"event": original.name[:170]},
        **{name: getattr(original, name) for name in ("timezone", "languages", "methods", "retention_days")},
    )
    copy.memberships.create(user=organiser, role=Role.ORGANISER)
    copied: list[QuerySet[Any]] = [original.entities.all(), original.account_marks.all()]
    for rows in copied:
        for row in rows:
            row.pk, row.event = None, copy
        rows.model.objects.bulk_create(rows)
    Detection.objects.create(event=copy, replay_of=original, replay_speed=speed)
    request_job(copy, "replay", original.pk)
    return copy


def replay_event(job: Job, progress: Progress) -> None:
    """The job behind `start_replay`. After a crash it goes on from its clock."""
    if not (original := Event.objects.filter(pk=job.subject).first()):
        raise InputError(_("The event that was being replayed has been deleted."))
    detection = Detection.objects.get(event=job.event)
    posts = _stored_posts(original, detection.replay_clock)
    play(job.event, posts, detection.replay_speed, progress, original.posts.count() - job.event.posts.count())


def erase_in_copies(event: Event, source_ids: Collection[str], digests: Collection[int], **kwargs: Any) -> None:
    """The tombstones stop a post that a running replay has read but not yet played."""
    for copy in Event.objects.filter(detection__replay_of=event):
        missing = event.tombstones.exclude(digest__in=copy.tombstones.values("digest"))
        Tombstone.objects.bulk_create(Tombstone(event=copy, digest=each.digest) for each in missing)
        if remove_posts(copy, copy.posts.filter(source_id__in=source_ids, text__digest__in=digests), for_good=True):
            request_analysis(copy)


def _stored_posts(event: Event, since: datetime | None) -> Iterator[PostRecord]:
    """A page at a time, for a cursor held open through a replay would keep SQLite from writing."""
    posts = event.posts.select_related("text", "author", "original_author").order_by("time", "pk")
    page = list((posts.filter(time__gte=since) if since else posts)[:MOST_POSTS])
    while page:
        yield from map(Post.as_record, page)
        last = page[-1]
        page = list(posts.filter(Q(time__gt=last.time) | Q(pk__gt=last.pk), time__gte=last.time)[:MOST_POSTS])
