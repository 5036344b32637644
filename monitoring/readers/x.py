"""What all of X's formats share."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from monitoring.readers.items import id_of, strings
from monitoring.readers.reasons import UnreadableError
from monitoring.readers.records import AuthorRecord, Deletion, PostRecord
from monitoring.readers.times import EPOCH, PLAUSIBLE_YEARS, parse_time
from monitoring.readers.values import count

NETWORK = "x"
STATUS_ADDRESS = re.compile(r"https?://(?:\w+\.)?(?:twitter|x)\.com/(?:#!/)?[\w/]+?/status(?:es)?/(\d+)")

_REPOST_MARK = re.compile(r"RT @(\w+(?:[.@-]\w+)*) ?:\s*")
_FIRST_MILLISECOND = 1288834974657
_TIMED_IDS = range(10**13, 2**63)  # earlier ids were a plain count


def time_in_id(number: int) -> datetime | None:
    """Since late 2010 an id starts with the millisecond of its post."""
    if number not in _TIMED_IDS:
        return None
    time = EPOCH + timedelta(seconds=((number >> 22) + _FIRST_MILLISECOND) // 1000)
    return time if time.year in PLAUSIBLE_YEARS else None


def post_time(stated: object, source_id: str) -> datetime:
    try:
        return parse_time(stated)
    except UnreadableError:
        if source_id.isdecimal() and (time := time_in_id(int(source_id))):
            return time
        raise


def unescape(text: str) -> str:
    """X escapes these three and no others, so `html.unescape` would also turn "&copy=1" in a link into "©=1"."""
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&") if "&" in text else text


def author(handle: Any, name: Any, followers: Any, account_id: Any) -> AuthorRecord | None:
    """Authors go by handle, which is all that tables and "RT @name:" give. The id stands in for a missing one."""
    known_as = id_of(handle) or id_of(account_id)
    return AuthorRecord(known_as, id_of(name), followers=count(followers)) if known_as else None


def address(who: AuthorRecord | None, source_id: str) -> str:
    return f"https://x.com/{who.handle if who and not who.handle.isdecimal() else 'i/web'}/status/{source_id}"


def links(urls: Any) -> tuple[str, ...]:
    return strings(urls, "unwound_url", "expanded_url", "url")


def pictures(media: Any) -> tuple[str, ...]:
    return strings(media, "media_url_https", "media_url", "preview_image_url", "url")


def make_repost(post: PostRecord, original: PostRecord) -> None:
    post.text, post.links, post.media = original.text, original.links, original.media
    post.is_repost, post.repost_of, post.original_author = True, original.source_id, original.author


def earlier_versions(history: Any, source_id: str) -> Iterator[Deletion]:
    """Each edit has a new id, and takes the place of those before it."""
    if isinstance(history, list) and source_id in history:
        for earlier in history[: history.index(source_id)]:
            yield Deletion(NETWORK, id_of(earlier), keeps_reposts=True)


def split_repost(text: str) -> tuple[AuthorRecord | None, str]:
    """The author and text of the original in "RT @name: text", or no author and all of any other text."""
    if mark := _REPOST_MARK.match(text):
        return AuthorRecord(mark[1]), text[mark.end() :]
    return None, text
