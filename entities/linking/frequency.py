"""How common words and phrases are in everyday language, as a share of all words."""

from collections.abc import Sequence
from functools import cache
from math import prod

import wordfreq

from monitoring.text.cleaning import fold

UNLISTED = 3e-7  # wordfreq's small lists stop at one in a million
FUNCTION_WORD = 1.5e-3

# A post in any language borrows English words, though less often than an English one uses them.
_BORROWED = 0.2
_CODES = {"no": "nb", "nn": "nb", "hr": "sh", "sr": "sh", "bs": "sh", "tl": "fil"}


@cache
def frequencies(language: str) -> dict[str, float]:
    """By folded word. A language without a list gets the English one."""
    path = wordfreq.available_languages("small").get(_CODES.get(language, language))
    if path is None:
        return frequencies("en")
    listed: dict[str, float] = {}
    # Rarest first, so that of two words that fold alike the commoner one stays.
    for centibels, band in reversed(list(enumerate(wordfreq.read_cBpack(path)))):
        listed.update(dict.fromkeys(fold(" ".join(band)).split(), wordfreq.cB_to_freq(-centibels)))
    return listed


def is_greek(word: str) -> bool:
    return "α" <= word[:1] <= "ω"


def word_frequency(word: str, language: str) -> float:
    if word.isdigit():
        return 3e-5 if len(word) == 4 else 10.0 ** -(1.5 + len(word))  # years are commoner than their length says
    own = frequencies("el" if is_greek(word) else language).get(word, UNLISTED)
    return max(own, frequencies("en").get(word, 0) * _BORROWED)


def phrase_frequency(words: Sequence[str], language: str) -> float:
    """An estimate that allows for set phrases, which are far commoner than their words' product says."""
    rarest, *others = sorted(word_frequency(word, language) for word in words)
    return rarest * prod(min(0.3, 3 * frequency**0.5) for frequency in others)
