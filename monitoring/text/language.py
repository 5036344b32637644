import re
from collections.abc import Sequence

import pycld2

from monitoring.text.greeklish import is_greeklish

UNKNOWN = "und"

# cld2 refuses control characters and non-characters, and a hashtag says little about the words around it.
_NOT_PROSE = re.compile(r"#\w+|[\x00-\x1f\x7f-\x9f\ufdd0-\ufdef\ufffe\uffff\U0001f000-\U0010ffff]")
_GREEK_WORD = re.compile(r"[Ά-ώ]{2,}")
_NEVER_GREEKLISH = ("en", "es", "fr", "it", "pt", "de", "nl", "fi")
_MODERN_CODES = {"iw": "he", "jw": "jv", "zh-Hant": "zh"}


def detect_language(cleaned: str, expected: Sequence[str] = ()) -> str:
    """The ISO 639 code of a cleaned text, or `UNKNOWN`. The event's `expected` languages settle doubtful cases."""
    prose = _NOT_PROSE.sub(" ", cleaned)
    # Greek posts are full of Latin titles and names, which outweigh them in a count of letters.
    if not prose.isascii() and len(_GREEK_WORD.findall(prose)) * 3 > len(prose.split()):
        return "el"
    is_sure, _, guesses = pycld2.detect(prose, isPlainText=True)
    code = _MODERN_CODES.get(guesses[0][1], guesses[0][1])
    if is_sure and code in expected:
        return str(code)
    if (not is_sure or code not in _NEVER_GREEKLISH) and is_greeklish(prose.lower().split()):
        return "el"
    if is_sure and code != "un" and len(code) <= 3:
        return str(code)
    _, _, guesses = pycld2.detect(prose, isPlainText=True, bestEffort=True)
    return next((guess[1] for guess in guesses if guess[1] in (expected or ("en",))), UNKNOWN)
