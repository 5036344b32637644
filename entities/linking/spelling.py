"""Which of the catalogue's words a written word may be."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from enum import IntEnum

from rapidfuzz import process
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
_FINAL_VOWELS = re.compile("(?:[aeiouy]|[аеиоуыэюяьій]{1,2})$")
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
    """Looks among the catalogue's `words`. `with_greeklish` lets Greek and Latin letters stand for each other."""

    def __init__(self, words: Collection[str], *, with_greeklish: bool) -> None:
        words = [word for word in words if not word.isdigit()]
        self._with_greeklish = with_greeklish
        self._greek = _index(filter(is_greek, words), lambda word: [greek_root(word)])
        self._latin = _index(filter(str.isascii, words if with_greeklish else ()), lambda word: [greek_root(word)])
        self._by_root = _index(words, lambda word: [_FINAL_VOWELS.sub("", word)])
        self._by_half = _index((word for word in words if len(word) >= _SHORTEST_ROOT), _halves)

    def readings(self, word: str, *, may_be_a_slip: bool) -> dict[str, Spelling]:
        """The folded word itself, and each catalogue word that it may stand for."""
        found: dict[str, Spelling] = {}
        if may_be_a_slip and len(word) >= _SHORTEST_ROOT and not word.isdigit():
            found |= dict.fromkeys(() if is_greek(word) else self._uninflected(word), Spelling.INFLECTED)
            found |= dict.fromkeys(self._near(word), Spelling.MISSPELT)
        if is_greek(word):
            root = greek_root(word)
            found |= dict.fromkeys(self._latin.get(root, ()), Spelling.TRANSLITERATED)
            found |= dict.fromkeys(self._greek.get(root, ()), Spelling.INFLECTED)
        elif self._greek and self._with_greeklish:
            found |= dict.fromkeys(self._greek.get(greek_root(word), ()), Spelling.TRANSLITERATED)
        found[word] = Spelling.EXACT
        return found

    def _uninflected(self, word: str) -> list[str]:
        """The words with the longest root that leaves only an ending."""
        shortest = _SHORTEST_ROOT if word.isascii() else _SHORTEST_ROOT - 1  # other scripts say more with a letter
        for length in range(len(word), max(shortest, len(word) - _LONGEST_ENDING) - 1, -1):
            if found := self._by_root.get(word[:length]):
                return found
        return []

    def _near(self, word: str) -> list[str]:
        slips = 2 if len(word) > 9 else 1
        start, end = _halves(word)
        alike = self._by_half.get(start, []) + self._by_half.get(end, [])
        return [
            other for other, *_ in process.extract(word, alike, scorer=OSA.distance, score_cutoff=slips, limit=None)
        ]


def _index(words: Iterable[str], keys: Callable[[str], Iterable[str]]) -> dict[str, list[str]]:
    index = defaultdict(list)
    for word in words:
        for key in keys(word):
            index[key].append(word)
    return dict(index)
