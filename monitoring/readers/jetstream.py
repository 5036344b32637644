"""Frames of Bluesky's Jetstream, versions 1 and 2."""

from collections.abc import Iterator

from monitoring.readers import bluesky
from monitoring.readers.items import dig, forgiving, required_id
from monitoring.readers.json_stream import Json
from monitoring.readers.records import AuthorRecord, ClosedAccount, Deletion, PostRecord, Record

REPOST = "app.bsky.feed.repost"


def recognises(item: Json) -> bool:
    return ("time_us" in item and "did" in item) or (item.get("$type") == "message" and "payload" in item)


@forgiving
def parse(frame: Json) -> Iterator[Record]:
    """A post, a repost (without text), a deletion or a closed account. Likes and the rest give nothing."""
    event = frame.get("payload", frame)
    if dig(event, "account", "status") == "deleted":
        yield ClosedAccount(bluesky.NETWORK, required_id(event["did"]))
    commit = event.get("commit", event)
    if commit.get("collection") not in (bluesky.POST, REPOST):
        return
    did, seen = required_id(event["did"]), event.get("time_us") or event.get("time")
    uri = f"at://{did}/{commit['collection']}/{commit['rkey']}"
    author = AuthorRecord(did, account_id=did)  # frames carry no handles
    if commit["operation"] == "delete":
        yield Deletion(bluesky.NETWORK, uri)
    elif commit["collection"] == REPOST:
        time = bluesky.post_time(uri, commit["record"].get("createdAt"), seen)
        original = required_id(commit["record"]["subject"]["uri"])
        yield PostRecord(uri, time, "", bluesky.NETWORK, author, is_repost=True, repost_of=original)
    else:
        post = bluesky.to_post(uri, commit["record"], author, seen)
        post.is_edit = commit["operation"] == "update"
        yield post
