"""Text that the reports' own fonts can draw, so that no character comes out as a box."""

import re
import unicodedata
from functools import cache
from pathlib import Path

FONTS = Path(__file__).with_name("fonts")
OMISSION = "[…]"
_OMISSIONS = re.compile(rf"{re.escape(OMISSION)}(?:\s*{re.escape(OMISSION)})+")


def printable(text: str) -> str:
    """Decorated letters become plain ones, words in other scripts an `OMISSION`, and unknown symbols nothing."""
    return _OMISSIONS.sub(OMISSION, "".join(map(_drawn, text)))


def _drawn(character: str) -> str:
    if character.isspace():
        return character if character in "\n\N{NO-BREAK SPACE}" else " "
    if unicodedata.category(character) in ("Cc", "Co"):
        return ""
    for spelling in (character, unicodedata.normalize("NFKC", character)):
        if _repertoire().issuperset(spelling):
            return spelling
    return OMISSION if character.isalnum() else ""


@cache
def _repertoire() -> frozenset[str]:
    from fontTools.ttLib import TTFont

    found: set[str] = set()
    for path in FONTS.glob("*.ttf"):
        with TTFont(path) as font:
            found.update(map(chr, font.getBestCmap()))
    return frozenset(found)
