"""Decide whether a post belongs to an event, and name the keyword that says so."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from monitoring.text.cleaning import HANDLE, clean, fold, hashtags
from monitoring.text.tokens import words

PAIR_SIGN = " + "


@dataclass(frozen=True, slots=True)
class Keyword:
    """Needs all of its parts. A part is a folded `#hashtag`, an `@account`, or a run of whole words."""

    label: str  # as typed; a pair reads "projector + apollon"
    parts: tuple[str, ...]

    @classmethod
    def parse(cls, label: str) -> Keyword:
        return cls(label, tuple(map(_normalise, label.split(PAIR_SIGN))))

    @property
    def is_usable(self) -> bool:
        return all(self.parts)


class KeywordMatcher:
    """Matches whole words, ignoring case and accents.

    A word also matches as a hashtag, but a hashtag only as a hashtag. An account matches posts by it and posts that
    mention it. A pair needs both of its words, in any order.
    """

    def __init__(self, keywords: Iterable[str], pairs: Iterable[Sequence[str]] = ()) -> None:
        labels = dict.fromkeys([*keywords, *map(PAIR_SIGN.join, pairs)])
        self.keywords = [keyword for keyword in map(Keyword.parse, labels) if keyword.is_usable]
        # Nearly every post of a whole network is turned away by this one scan, without being split into words.
        hints = {max(keyword.parts[0].split(), key=len) for keyword in self.keywords}
        self._hint = re.compile("|".join(map(re.escape, hints)))

    @cached_property
    def accounts(self) -> list[str]:
        return sorted({part[1:] for keyword in self.keywords for part in keyword.parts if part.startswith("@")})

    def match(self, text: str, author: str = "") -> str | None:
        """The first keyword that the post has, those typed before the pairs. `author` is a handle."""
        return next(iter(self.match_all(text, author)), None)

    def match_all(self, text: str, author: str = "") -> list[str]:
        folded = _fold(f"@{author} {text}" if author else text)
        if not self._hint.search(folded):
            return []
        marked = {*HANDLE.findall(folded), *(f"#{tag}" for tag in hashtags(folded))}
        spaced = f" {_spaced(clean(folded))} "
        return [
            keyword.label
            for keyword in self.keywords
            if all(part in marked or f" {part} " in spaced for part in keyword.parts)
        ]


def split_keywords(typed: str) -> list[str]:
    """Commas and new lines separate keywords, and so does the space before a hashtag or an account."""
    pieces = re.split(r"[,;\n]|(?<!\+)\s(?=[#@])", typed)
    return list(dict.fromkeys(" ".join(piece.split()) for piece in pieces if piece.strip()))


def _normalise(part: str) -> str:
    folded = _fold(part.strip())
    if HANDLE.fullmatch(folded) or hashtags(folded) == [folded[1:]]:
        return folded
    return _spaced(folded)


def _fold(text: str) -> str:
    return fold(unicodedata.normalize("NFC", text))


def _spaced(folded: str) -> str:
    # Splitting at apostrophes finds a name in "Varda's" and in "d'Avignon".
    return " ".join(words(folded.replace("'", " ")))
