"""Posts that are stored already: finding them, and what a second sighting changes."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, time
from typing import NamedTuple
from zoneinfo import ZoneInfo

from monitoring.bulk import update_rows
from monitoring.deleting import forget_unused_texts, reposts_of
from monitoring.models import Change, Event, Post
from monitoring.readers.records import PostRecord
from monitoring.storing.authors import Key
from monitoring.storing.lookups import among
from monitoring.storing.texts import text_ids
from monitoring.text.cleaning import digest

_CUT_MARKS = ("…", "...")
_CUT_TAIL = 40  # a cut text may end in part of a word and a link to the rest


class Known(NamedTuple):
    pk: int
    time: datetime
    text: str
    likes: int
    reposts: int
    author: str | None  # the key
    about: str

    @classmethod
    def of(cls, record: PostRecord, pk: int = 0) -> Known:
        author = record.author.key if record.author else None
        return cls(pk, record.time, record.text, record.likes, record.reposts, author, record.about)


def key_of(record: PostRecord) -> Key:
    return record.network, record.source_id


def find_known(event: Event, records: Collection[PostRecord]) -> dict[Key, Known]:
    posts = event.posts.filter(source_id__in=among(record.source_id for record in records))
    rows = posts.values_list(
        "network", "source_id", "pk", "time", "text__content", "likes", "reposts", "author__key", "text__about"
    )
    return {row[:2]: Known(*row[2:]) for row in rows}


def part_namesakes(records: Sequence[PostRecord], known: dict[Key, Known], zone: ZoneInfo) -> list[PostRecord]:
    """Two tables may both number their rows from 1. Gives new ids to such records, and returns them."""
    holders = dict(known)
    renamed = []
    for record in records:
        if not record.network and not record.is_edit:
            post = Known.of(record)
            holder = holders.setdefault(key_of(record), post)
            if holder is not post and not _is_same_post(holder, post, zone):
                fingerprint = digest(f"{post.author}\0{post.about}\0{post.text}")
                record.source_id = f"{record.source_id[:480]}~{fingerprint % 2**32:08x}"
                renamed.append(record)
    return renamed


def with_originals(event: Event, records: Sequence[PostRecord]) -> list[PostRecord]:
    """Fill in reposts that only point at their original. Those whose original is unknown are left out."""
    wanted = {(record.network, record.repost_of) for record in records if _is_bare(record)}
    if not wanted:
        return list(records)
    originals = {key_of(record): record for record in records if key_of(record) in wanted}
    for post in event.posts.filter(source_id__in={each for _, each in wanted}).select_related("text", "author"):
        originals[post.network, post.source_id] = post.as_record()
    filled = []
    for record in records:
        if not _is_bare(record):
            filled.append(record)
        elif original := originals.get((record.network, record.repost_of)):
            shared = {name: getattr(original, name) for name in ("text", "links", "media")}
            filled.append(replace(record, original_author=original.author, **shared))
    return filled


def update_known(event: Event, sightings: Sequence[tuple[Known, PostRecord]]) -> None:
    """Take edits, whole texts for cut ones, and higher counts, so that the order of two files does not matter."""
    counts: dict[int, tuple[int, int]] = {}
    for post, record in sightings:
        likes, reposts = counts.get(post.pk, (post.likes, post.reposts))
        if record.likes > likes or record.reposts > reposts:
            counts[post.pk] = (max(likes, record.likes), max(reposts, record.reposts))
        if record.is_edit or _completes(record.text, post.text):
            _replace_text(event, post.pk, record)
    update_rows(Post, ("likes", "reposts"), ((*values, pk) for pk, values in counts.items()))
    Change.note(event, Change.Subject.POSTS, counts)


def _is_same_post(one: Known, other: Known, zone: ZoneInfo) -> bool:
    """Of two with the same id. Feedback cards often share their day, and words such as "Loved it"."""
    if one.about and other.about and one.about != other.about:
        return False
    has_same_text = one.text == other.text or _completes(one.text, other.text) or _completes(other.text, one.text)
    if one.author and other.author and one.author != other.author:
        return has_same_text and one.time == other.time
    return has_same_text or (one.time == other.time and one.time.astimezone(zone).time() != time.min)


def _is_bare(record: PostRecord) -> bool:
    return bool(record.repost_of) and not (record.text or record.media or record.original_author)


def _completes(whole: str, cut: str) -> bool:
    if whole == cut:
        return False
    marks = [place for mark in _CUT_MARKS if (place := cut.rfind(mark, -_CUT_TAIL)) > 0]
    return any(whole.startswith(cut[:place].rstrip()) and not whole.startswith(_CUT_MARKS, place) for place in marks)


def _replace_text(event: Event, post_id: int, record: PostRecord) -> None:
    post = Post.objects.select_related("text").get(pk=post_id)
    if post.text.content == record.text:
        return
    reposts = reposts_of(event, post.network, [post.source_id])
    times = {post_id: post.time, **dict(reposts.values_list("pk", "time"))}
    old_texts = {post.text_id, *reposts.values_list("text", flat=True)}
    [text_id] = text_ids(event, [replace(record, about=post.text.about)])
    for posts in (reposts, Post.objects.filter(pk=post_id)):
        posts.update(text=text_id, links=record.links or None, media=record.media or None)
    Change.note(event, Change.Subject.POSTS, times)
    Change.note(event, Change.Subject.PERIOD, {int(each.timestamp()) for each in times.values()})
    forget_unused_texts(event, old_texts)
