"""What every file reader and live source yields, and `monitoring.storing` saves."""

from dataclasses import dataclass
from datetime import datetime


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
    """One post. A repost carries the original's whole text, links and media."""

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


@dataclass(frozen=True, slots=True)
class Deletion:
    network: str
    source_id: str


@dataclass(frozen=True, slots=True)
class ClosedAccount:
    network: str
    author_key: str


Record = PostRecord | Deletion | ClosedAccount
