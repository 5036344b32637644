"""What readers say about single rows. Pages translate these."""

from monitoring.readers.values import plain


def gettext_noop(text: str) -> str:
    """Marks `text` for `makemessages`, as Django's function of this name does."""
    return text


DAMAGED = gettext_noop("it is damaged or cut off")
FILE_CUT = gettext_noop("the rest of the file is damaged or cut off")
EXTRA_CELLS = gettext_noop("it has more cells than the header")
NOT_A_POST = gettext_noop("it is not a post")
NOT_POSTS = gettext_noop("this file holds no posts")
NO_TEXT = gettext_noop("it has no text")
NO_TIME = gettext_noop("it has no time")
BAD_TIME = gettext_noop("its time is not a date")
ROUNDED_TIME = gettext_noop("a spreadsheet has rounded its time")
ABSURD_TIME = gettext_noop("its date cannot be right")
ADVERT = gettext_noop("it is an advert")
PRIVATE = gettext_noop("it is not public")
BARE_REPOST = gettext_noop("it is a repost without the original's text")

DAMAGED_ID = gettext_noop("Ids that a spreadsheet had rounded, so the posts were given new ones")
LOST_CHARACTERS = gettext_noop("Posts with characters that could not be read (saving the file as UTF-8 may help)")
DELETED = gettext_noop("Posts left out because they had been deleted")
DELETIONS = gettext_noop("Delete notices and edits honoured")
REREAD = gettext_noop("Earlier imports of this file that read it differently, and were undone")
UNMATCHED_REPOSTS = gettext_noop("Reposts left out because their originals are not in this event")


class UnreadableError(ValueError):
    """One row or item cannot be used. The others still can."""

    def __init__(self, reason: str, value: object = "") -> None:
        super().__init__(reason)
        self.reason, self.value = reason, " ".join(plain(value).split())[:80]
