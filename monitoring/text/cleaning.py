"""Strip what belongs to the network rather than to the author's words, and level case and accents."""

import re
import unicodedata
from hashlib import blake2b

URL = re.compile(r"(?:https?:|www\.|pic\.twitter\.com/)\S+", re.IGNORECASE)
HANDLE = re.compile(r"(?<!\w)@\w+(?:[.@-]\w+)*")
HASHTAG = re.compile(r"(?<![\w&])#(\w*[^\W\d]\w*)")
# Looking at the first character before trying each branch is over twice as fast.
_NETWORK_MARKS = re.compile(rf"(?=[hHwWpP@R])(?:(?i:{URL.pattern})|{HANDLE.pattern}|\bRT\b)")

# Letters that Unicode does not decompose, and the Greek final sigma.
_PLAIN_LETTERS = dict(zip("ςøłđı’‘", "σoldi''", strict=True))


class _Folding(dict[int, str]):
    """A table for `str.translate` that works each character out when it first meets it."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        base, *marks = list(unicodedata.normalize("NFKD", character))
        # Past Greek, marks make different letters (й, が), so only Latin and Greek lose them.
        if not marks or (base < "\u0400" and all(map(unicodedata.combining, marks))):
            character = base
        character = character.lower()[0]
        self[code] = _PLAIN_LETTERS.get(character, character)
        return self[code]


_FOLDING = _Folding()


def fold(text: str) -> str:
    """Lower case without accents. The length never changes, so a span in the result is a span in `text`."""
    return text.lower() if text.isascii() else text.translate(_FOLDING)


def clean(text: str) -> str:
    """The text without links, handles and repost marks."""
    return _NETWORK_MARKS.sub(" ", text)


def hashtags(text: str) -> list[str]:
    return HASHTAG.findall(URL.sub(" ", text)) if "#" in text else []


def digest(text: str) -> int:
    """A stable 64-bit fingerprint that fits a database integer."""
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), signed=True)
