"""Make a record from any origin fit to store."""

from dataclasses import replace
from datetime import UTC

from monitoring.readers import limits, x
from monitoring.readers.records import AuthorRecord, ClosedAccount, Deletion, PostRecord, Record
from monitoring.readers.values import count, is_address, plain
from monitoring.text.cleaning import digest

MAX_ADDRESSES = 20

# The widths of the database's columns.
_NETWORK, _LABEL, _NAME, _ID = 20, 200, 300, 500


def tidy(record: Record) -> Record:
    if isinstance(record, PostRecord):
        return tidy_post(record)
    if isinstance(record, Deletion):
        return replace(record, network=_fitted(record.network, _NETWORK), source_id=_fitted(record.source_id, _ID))
    return ClosedAccount(_fitted(record.network, _NETWORK), _fitted(record.author_key, _NAME))


def tidy_post(post: PostRecord) -> PostRecord:
    """A copy whose values fit their columns and whose addresses are http(s). "RT @name:" becomes a repost."""
    text, named_author = plain(post.text)[: limits.TEXT_CHARACTERS], None
    links = _addresses(post.links)
    if post.network in ("", x.NETWORK):
        named_author, text = x.split_repost(text)
    if post.network == x.NETWORK:  # X itself adds links to a post's pictures, and to what it quotes or continues
        links = tuple(link for link in links if not x.STATUS_ADDRESS.match(link))
    is_repost = post.is_repost or named_author is not None
    return PostRecord(
        source_id=_fitted(post.source_id, _ID),
        time=post.time.astimezone(UTC),
        text=text,
        network=_fitted(post.network, _NETWORK),
        author=_tidy_author(post.author),
        is_repost=is_repost,
        original_author=_tidy_author(post.original_author or named_author),
        repost_of=_fitted(post.repost_of, _ID),
        quote_of=_fitted(post.quote_of, _ID),
        reply_to=_fitted(post.reply_to, _ID),
        url=post.url if is_address(post.url) else "",
        links=links,
        media=_addresses(post.media),
        likes=0 if is_repost else count(post.likes) or 0,  # some tools give a repost the original's
        reposts=count(post.reposts) or 0,
        about=_fitted(post.about, _LABEL),
        keyword=_fitted(post.keyword, _LABEL),
        is_edit=post.is_edit,
    )


def _tidy_author(author: AuthorRecord | None) -> AuthorRecord | None:
    if author is None:
        return None
    account_id = _fitted(author.account_id, _NAME)
    # Half the column, because a letter can become two in lower case.
    handle = _fitted(author.handle, _NAME // 2).removeprefix("@") or account_id[: _NAME // 2]
    return AuthorRecord(handle, plain(author.name)[:_NAME], account_id, count(author.followers)) if handle else None


def _fitted(value: str, width: int) -> str:
    """Values that are too long stay distinct."""
    if not value:
        return ""
    value = plain(value)
    return value if len(value) <= width else f"{value[: width - 16]}{digest(value) % 2**64:016x}"


def _addresses(values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(is_address, values)))[:MAX_ADDRESSES] if values else ()
