"""What every file reader and live source yields, and `monitoring.storing` saves."""

from dataclasses import dataclass
from datetime import datetime

FEDERATED_NETWORK = "mastodon"


@dataclass(frozen=True, slots=True)
class AuthorRecord:
    handle: str  # without the @
    name: str = ""
    account_id: str = ""  # only where handles change or arrive later, as on Bluesky
    followers: int | None = None

    @property
    def key(self) -> str:
        return self.account_id or self.handle.lower()


@dataclass(slots=True)
class PostRecord:
    """One post. A repost carries the original's whole text, links and media.

    A repost that has only `repost_of`, as on Bluesky's stream, takes them from the stored original.
    """

    source_id: str
    time: datetime
    text: str
    network: str = ""  # "x", "bluesky", "mastodon"...; empty when the file does not say
    author: AuthorRecord | None = None
    is_repost: bool = False
    original_author: AuthorRecord | None = None
    repost_of: str = ""  # source ids
    quote_of: str = ""
    reply_to: str = ""
    url: str = ""
    links: tuple[str, ...] = ()
    media: tuple[str, ...] = ()  # addresses of pictures, and of videos' previews
    likes: int = 0  # as the network reported them
    reposts: int = 0
    about: str = ""  # catalogue id of an entity that the post is about without naming it
    keyword: str = ""  # what made a live source collect it
    is_edit: bool = False  # replaces the text of a stored post with the same id

    @property
    def federated_address(self) -> str:
        """Of the post or, in a repost, of its original."""
        return self.url if self.network == FEDERATED_NETWORK else ""


@dataclass(frozen=True, slots=True)
class Deletion:
    network: str
    source_id: str
    keeps_reposts: bool = False  # an edit on X replaces a post with a new one


@dataclass(frozen=True, slots=True)
class ClosedAccount:
    network: str
    author_key: str


Record = PostRecord | Deletion | ClosedAccount


@dataclass(frozen=True, slots=True)
class Skipped:
    """What a reader yields in place of a post that it cannot or should not take."""

    reason: str  # one of `monitoring.readers.reasons`
    value: str = ""  # the cell at fault
    line: int = 0
    member: str = ""  # the file inside a zip

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.member, f"line {self.line}" if self.line else ""]))
        return f"Skipped {place or 'an item'}: {self.reason}" + (f" (“{self.value}”)." if self.value else ".")


@dataclass(frozen=True, slots=True)
class Remark:
    """Something to tell the user about a post that is imported all the same."""

    text: str  # one of `monitoring.readers.reasons`


Item = Record | Skipped | Remark
