"""X's web shape, as Zeeschuimer captures it. Under `legacy` it is the shape of API v1.1."""

from collections.abc import Iterator

from monitoring.readers import reasons, x, x_v1
from monitoring.readers.items import dig, forgiving
from monitoring.readers.json_stream import Json
from monitoring.readers.reasons import UnreadableError
from monitoring.readers.records import Record


def recognises(item: Json) -> bool:
    return item.get("source_platform") in ("twitter.com", "x.com") or ("rest_id" in item and "legacy" in item)


@forgiving
def parse(item: Json) -> Iterator[Record]:
    result = item.get("data", item)
    if result.get("promoted"):
        raise UnreadableError(reasons.ADVERT)
    status = _as_status(result)
    if original := dig(status, "retweeted_status_result", "result"):
        has_text = dig(original.get("tweet", original), "legacy")
        status["retweeted_status"] = _as_status(original) if has_text else None
    post = x_v1.to_post(status)
    yield from x.earlier_versions(dig(result, "edit_control", "edit_control_initial", "edit_tweet_ids"), post.source_id)
    yield post


def _as_status(result: Json) -> Json:
    result = result.get("tweet", result)  # a post with limited visibility lies one level deeper
    if not result.get("legacy"):
        raise UnreadableError(reasons.NO_TEXT)
    status = {"id_str": result.get("rest_id"), **result["legacy"]}
    account = dig(result, "core", "user_results", "result") or {}
    user = {"id_str": status.get("user_id_str"), **(account.get("legacy") or {}), **(account.get("core") or {})}
    status["user"] = status.get("user") or user
    if note := dig(result, "note_tweet", "note_tweet_results", "result"):
        status["full_text"] = note.get("text") or status.get("full_text")
        status["entities"] = {**(status.get("entities") or {}), "urls": dig(note, "entity_set", "urls")}
    return status
