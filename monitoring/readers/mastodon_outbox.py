"""The outbox.json in a Mastodon account's archive. It includes private posts, which are left out."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from monitoring.readers import mastodon, reasons
from monitoring.readers.files import Member
from monitoring.readers.items import Parsed, dig, forgiving, id_of, objects, required_id, strings
from monitoring.readers.json_stream import Json
from monitoring.readers.reasons import UnreadableError
from monitoring.readers.records import AuthorRecord, PostRecord, Record
from monitoring.readers.times import parse_time
from monitoring.readers.values import count

PUBLIC = "https://www.w3.org/ns/activitystreams#Public"


def recognises(item: Json) -> bool:
    return "orderedItems" in item


def post_files(members: Sequence[Member]) -> list[Member]:
    return [member for member in members if PurePosixPath(member.name).name == "outbox.json"]


def parse(outbox: Json) -> Parsed:
    return [record for activity in objects(outbox.get("orderedItems")) for record in _activity(activity)]


@forgiving
def _activity(activity: Json) -> Iterator[Record]:
    note = activity["object"]
    if activity.get("type") == "Announce":
        raise UnreadableError(reasons.BARE_REPOST)
    if PUBLIC not in note["to"]:
        raise UnreadableError(reasons.PRIVATE)
    text, links = mastodon.content(note.get("summary"), note.get("content"))
    url = id_of(note.get("url"))
    # Newer servers number their accounts in `attributedTo`, so the handle comes from the post's address.
    account = url.rpartition("/")[0] if "/@" in url else id_of(note.get("attributedTo"))
    yield PostRecord(
        _last_part(required_id(note["id"])),
        parse_time(note.get("published")),
        text,
        mastodon.NETWORK,
        AuthorRecord(_last_part(account), account_id=account),
        reply_to=_last_part(id_of(note.get("inReplyTo"))),
        url=url,
        links=links,
        media=strings(note.get("attachment"), "url"),
        likes=count(dig(note, "likes", "totalItems")) or 0,
        reposts=count(dig(note, "shares", "totalItems")) or 0,
    )


def _last_part(address: str) -> str:
    return address.rpartition("/")[2]
