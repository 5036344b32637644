"""Give Greek its usual spelling back. The network hardly knows a word that has lost its accent or its alphabet."""

import re
from functools import cache

from wordfreq import iter_wordlist

from monitoring.text.cleaning import fold
from monitoring.text.greeklish import FUNCTION_WORDS, to_greeklish

COMMON = 5000  # An English word among this many commonest stays English even if it could be read as Greek.

_GREEK_WORD = re.compile(r"[Ά-ώ]+")
_LATIN_WORD = re.compile(r"(?<![#\w])\w*[A-Za-z]\w*")

# Greeklish has no standard: people go by sound ("oreo") or by shape ("wraio"). Both reduce to one key.
_SOUNDS = {
    "ou": "U", "oy": "U", "ai": "e", "ei": "i", "oi": "i", "ay": "af", "au": "af", "av": "af", "ey": "ef", "eu": "ef",
    "ev": "ef", "th": "8", "9": "8", "ch": "x", "ks": "x", "3": "x", "mp": "v", "b": "v", "nt": "d", "gk": "g",
    "w": "o", "y": "i", "u": "i", "h": "i", "c": "k",
}  # fmt: skip
_SOUND = re.compile("|".join(_SOUNDS))
_DOUBLED = re.compile(r"(.)\1+")
# These letters stand for two things: "thn" is την but "tha" is θα, "kalh" is καλή but "ohi" is όχι.
_OTHER_READINGS = (("", ""), ("th", "ti"), ("h", "x"), ("u", "ou"))
_LETTERS = {"th": "θ", "ch": "χ", "ps": "ψ", "ks": "ξ", "ou": "ου"} | dict(
    zip("abcdefghiklmnoprstuvwxyz83", "αβκδεφγηικλμνοπρστυβωχυζθξ", strict=True)
)
_LETTER = re.compile("|".join(_LETTERS))


def respell(text: str) -> str:
    """Restore missing accents: "ΤΕΛΕΙΑ ταινια" becomes "τέλεια ταινία"."""
    return _GREEK_WORD.sub(lambda word: _accented().get(word[0].lower(), word[0]), text)


def from_greeklish(text: str) -> str:
    """Write Greeklish in Greek letters, leaving the English words in it alone."""
    return _LATIN_WORD.sub(lambda word: _greek_word(word[0]), text)


def has_greek(text: str) -> bool:
    return not text.isascii() and bool(_GREEK_WORD.search(text))


def _greek_word(word: str) -> str:
    lower = word.lower()
    if len(lower) > 3 and _english_ranks().get(lower, COMMON) < COMMON and lower not in FUNCTION_WORDS:
        return word
    for written, meant in _OTHER_READINGS:
        if known := _by_sound().get(_sound(lower.replace(written, meant))):
            return known
    if lower in _english_ranks():
        return word
    return _final_sigma(_LETTER.sub(lambda letter: _LETTERS[letter[0]], lower))


def _sound(greeklish: str) -> str:
    return _DOUBLED.sub(r"\1", _SOUND.sub(lambda letters: _SOUNDS[letters[0]], greeklish))


def _final_sigma(word: str) -> str:
    return word[:-1] + "ς" if word.endswith("σ") else word


@cache
def _accented() -> dict[str, str]:
    """Each word without its accent, and the commonest word that it can be; commonest first."""
    spellings: dict[str, str] = {}
    for word in filter(_GREEK_WORD.fullmatch, iter_wordlist("el")):
        spellings.setdefault(_final_sigma(fold(word)), _final_sigma(word))
    return spellings


@cache
def _by_sound() -> dict[str, str]:
    words = list(reversed(_accented().values()))
    return dict(zip(_sound(to_greeklish(" ".join(words))).split(" "), words, strict=True))


@cache
def _english_ranks() -> dict[str, int]:
    return {word: rank for rank, word in enumerate(iter_wordlist("en", wordlist="small"))}
