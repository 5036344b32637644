"""How common words and phrases are in everyday language, as a share of all words."""

from collections.abc import Sequence
from functools import lru_cache
from math import prod

from monitoring.text.frequency import RAREST, everyday_frequency

FUNCTION_WORD = 1.5e-3
COMMON_WORD = 1e-4
EVERYDAY_WORD = 2e-5
UNUSUAL_WORD = 1e-5
UNLISTED = RAREST / 3

# A post in any language borrows English words, though less often than an English one uses them.
_BORROWED = 0.2


def is_greek(word: str) -> bool:
    return "α" <= word[:1] <= "ω"


@lru_cache(maxsize=100_000)
def word_frequency(word: str, language: str) -> float:
    if word.isdigit():
        return 3e-5 if len(word) == 4 else 10.0 ** -(1.5 + min(len(word), 6))  # years are common for their length
    own = everyday_frequency(word, "el" if is_greek(word) else language)
    return max(own if own > RAREST else UNLISTED, everyday_frequency(word, "en") * _BORROWED)


def phrase_frequency(words: Sequence[str], language: str) -> float:
    """An estimate that allows for set phrases, which are far commoner than their words' product says."""
    rarest, *others = sorted(word_frequency(word, language) for word in words)
    return rarest * prod(min(0.3, 3 * float(frequency**0.5)) for frequency in others)
