"""Which of the catalogue's words a written word may be."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from enum import IntEnum
from functools import cached_property

from rapidfuzz.distance import OSA

from entities.linking.frequency import is_greek
from monitoring.text.greeklish import to_greeklish


class Spelling(IntEnum):
    """From the closest to the loosest. A phrase is as loose as its loosest word."""

    EXACT = 0
    INFLECTED = 1
    TRANSLITERATED = 2
    MISSPELT = 3


# Greeklish has no standard: one letter for each set of spellings that people mix. "h" after a consonant is an eta.
_SOUNDS = {
    "8": "th|8|9",
    "f": "ph",
    "x": "ks|[ck]h|3|(?<![b-df-hj-np-tv-z])h(?=.)",
    "v": "mp|b|(?<=[ae])[uyf]",
    "d": "nt",
    "e": "ai",
    "i": "ou|[eo][iy]|[uyh]",
    "o": "w",
    "k": "c",
}
_SOUND = re.compile("|".join(f"({spellings})" for spellings in _SOUNDS.values()))
_SOUND_LETTERS = " " + "".join(_SOUNDS)
_REPEATS = re.compile(r"(\D)\1+")
_GREEK_ENDING = re.compile(r"(?<=...)[aeio]+[sn]?$")
_VOWELS = "aeiouyаеиоуыэюяьій"
_LONGEST_ENDING = 3
_SHORTEST_ROOT = 4


def greek_root(word: str) -> str:
    """The same for every case and number of a folded Greek word, in either alphabet."""
    sounds = _SOUND.sub(lambda match: _SOUND_LETTERS[match.lastindex or 0], to_greeklish(word))
    return _GREEK_ENDING.sub("", _REPEATS.sub(r"\1", sounds))


def _halves(word: str) -> tuple[str, str]:
    """One slip of the finger leaves the start of a word as it was, or else its first letter and its end."""
    kept = 4 if len(word) > 9 else 2
    return word[:kept] + "-", f"{word[0]}-{word[-kept:]}"


class Speller:
    """A look-up costs about the same however many `words` there are."""

    def __init__(self, words: Collection[str]) -> None:
        self._words = [word for word in words if not word.isdigit()]
        self._greek = _index(filter(is_greek, self._words), lambda word: [greek_root(word)])
        self._by_root = _index(self._words, lambda word: [word[:-1] if word[-1] in _VOWELS else word])
        self._by_half = _index((word for word in self._words if len(word) >= _SHORTEST_ROOT), _halves)

    @cached_property
    def _latin(self) -> dict[str, list[str]]:
        return _index(filter(str.isascii, self._words), lambda word: [greek_root(word)])

    def readings(self, word: str) -> dict[str, Spelling]:
        """The folded word itself, and each catalogue word that it may stand for."""
        found: dict[str, Spelling] = {}
        if len(word) >= _SHORTEST_ROOT and not word.isdigit():
            found |= dict.fromkeys(self._uninflected(word), Spelling.INFLECTED)
            found |= dict.fromkeys(self._near(word), Spelling.MISSPELT)
        if is_greek(word):
            root = greek_root(word)
            found |= dict.fromkeys(self._latin.get(root, ()), Spelling.TRANSLITERATED)
            found |= dict.fromkeys(self._greek.get(root, ()), Spelling.INFLECTED)
        elif self._greek:
            found |= dict.fromkeys(self._greek.get(greek_root(word), ()), Spelling.TRANSLITERATED)
        found[word] = Spelling.EXACT
        return found

    def _uninflected(self, word: str) -> list[str]:
        """The words with the longest root that leaves only an ending."""
        for length in range(len(word), max(_SHORTEST_ROOT, len(word) - _LONGEST_ENDING) - 1, -1):
            if found := self._by_root.get(word[:length]):
                return found
        return []

    def _near(self, word: str) -> list[str]:
        slips = 2 if len(word) > 9 else 1
        return [
            other
            for half in _halves(word)
            for other in self._by_half.get(half, ())
            if OSA.distance(word, other, score_cutoff=slips) <= slips
        ]


def _index(words: Iterable[str], keys: Callable[[str], Iterable[str]]) -> dict[str, list[str]]:
    index = defaultdict(list)
    for word in words:
        for key in keys(word):
            index[key].append(word)
    return dict(index)
