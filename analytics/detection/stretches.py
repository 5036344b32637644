"""The posts between two checkpoints, and what a detector makes of them."""

import math
import zlib
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

import orjson
from django.db.models import QuerySet

from analytics.detection.times import END, as_time
from analytics.faults import HARMLESS, without_faults
from analytics.live.base import Message, Report, State, Watch
from monitoring.models import Event, Post
from monitoring.text.prepared import prepare

STRETCH = 2000  # posts: the most that a few new posts cause to be read again
LONG_STRETCH = 8000  # further back, where changes are rare and checkpoints would only cost time and space


class Outcome(NamedTuple):
    reports: list[Report]
    state: bytes | None  # compressed JSON, or None after the last post
    posts: int


class _Row(NamedTuple):
    # Rows sort by time. Their ids depend on the order of arrival, so ties go by the source's id.
    time: datetime
    source_id: str
    network: str
    pk: int
    author: int | None
    is_repost: bool
    content: str


def end_of_stretch(event: Event, start: int) -> int:
    """The next old checkpoint if it is near, so that states can be compared; else one stretch on."""
    later = event.checkpoints.filter(second__gt=start).order_by("second").values_list("second", flat=True)
    stop = later.first() or END
    times = _posts_between(event, start, stop).order_by("time").values_list("time", flat=True)
    is_far = times[LONG_STRETCH + STRETCH :].exists()
    if stop != END and not is_far:
        return stop
    time = times[LONG_STRETCH if is_far else STRETCH :].first()
    return max(math.floor(time.timestamp()), start + 1) if time else stop


def read_stretch(
    event: Event, resume: Callable[[State | None], Watch], state: bytes | None, start: int, stop: int
) -> Outcome:
    """Go on from `state`. A text that crashes the detector is set aside, and the stretch is read without it."""

    def read(rows_by_text: dict[int, list[_Row]]) -> Outcome:
        watch = resume(orjson.loads(zlib.decompress(state)) if state else None)
        messages = _messages(event, rows_by_text)
        reports = watch.feed(messages, stop)
        if stop == END:
            return Outcome(reports + watch.finish(), None, len(messages))
        return Outcome(reports, zlib.compress(orjson.dumps(watch.state(), default=list), level=1), len(messages))

    rows_by_text = defaultdict(list)
    sound = _posts_between(event, start, stop).filter(text__fault="")
    for text_id, *row in sound.values_list("text", *_Row._fields[:-1], "text__content"):
        rows_by_text[text_id].append(_Row(*row))
    return without_faults(rows_by_text, read, [_Row(as_time(start), "", "", 0, None, False, HARMLESS.text)])


def _posts_between(event: Event, start: int, stop: int) -> QuerySet[Post]:
    return event.posts.filter(time__gte=as_time(start), time__lt=as_time(stop))


def _messages(event: Event, rows_by_text: dict[int, list[_Row]]) -> list[Message]:
    texts = {text_id: prepare(rows[0].content, event.languages) for text_id, rows in rows_by_text.items()}
    in_order = sorted((row, text_id) for text_id, rows in rows_by_text.items() for row in rows)
    return [Message(row.pk, row.time.timestamp(), texts[each], row.author, row.is_repost) for row, each in in_order]
