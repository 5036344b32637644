"""Announcements, approvals and labels, which outlive the moments they were given to."""

from datetime import datetime, timedelta

from analytics.models import Moment, MomentMark, Status
from monitoring.models import Event

FURTHEST_SHIFT = timedelta(hours=1)
SAME_TIME = timedelta(minutes=2)


def mark_moment(moment: Moment, **changes: bool | str) -> MomentMark:
    """Set `is_announced`, `is_approved` or `label`."""
    seen = {name: getattr(moment, name) for name in ("event_id", "time", "keywords", "posts", "title", "title_text")}
    # Only a fresh approval may change the words on the wall.
    updated = seen | changes if changes.get("is_approved") else changes
    return MomentMark.objects.update_or_create(moment=moment, defaults=updated, create_defaults=seen | changes)[0]


def reattach_marks(event: Event, first: datetime, last: datetime) -> None:
    """Give the marks that lost their moment, in or near a rebuilt period, to the moments that took its place."""
    for mark in event.moment_marks.filter(moment=None, time__range=(first - FURTHEST_SHIFT, last + FURTHEST_SHIFT)):
        nearby = event.moments.filter(
            status__in=Status.values, time__range=(mark.time - FURTHEST_SHIFT, mark.time + FURTHEST_SHIFT), mark=None
        )
        if heirs := [moment for moment in nearby if _is_same(mark, moment)]:
            mark.moment = min(heirs, key=lambda heir: _distance(mark, heir))
            mark.save(update_fields=["moment"])


def _is_same(mark: MomentMark, moment: Moment) -> bool:
    if _share_half(mark.posts, moment.posts):
        return True
    return abs(moment.time - mark.time) <= SAME_TIME and _share_half(mark.keywords, moment.keywords)


def _share_half(ours: list[object], theirs: list[object]) -> bool:
    return 2 * len(set(ours) & set(theirs)) >= max(1, min(len(ours), len(theirs)))


def _distance(mark: MomentMark, moment: Moment) -> tuple[bool, bool, timedelta, int]:
    is_unchanged = (moment.time, moment.keywords) == (mark.time, mark.keywords)
    return not is_unchanged, moment.status != Status.NEW, abs(moment.time - mark.time), moment.pk
