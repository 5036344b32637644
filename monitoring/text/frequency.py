"""How common a word is in everyday text, from wordfreq."""

from functools import cache

from monitoring.text.cleaning import fold

RAREST = 1e-6  # where wordfreq's small lists end


def everyday_frequency(word: str, language: str) -> float:
    """The share of all words that a folded word makes up. English stands in for a language without a list."""
    return _frequencies(language).get(word, RAREST)


@cache
def _frequencies(language: str) -> dict[str, float]:
    from wordfreq import available_languages, cB_to_freq, read_cBpack

    paths = available_languages("small")
    if language not in paths:
        return _frequencies("en")
    bands = [(cB_to_freq(-index), words) for index, words in enumerate(read_cBpack(paths[language]))]
    # Rare words come first, so that the commoner of two words that fold alike wins.
    return {fold(word): frequency for frequency, words in reversed(bands) for word in words}
