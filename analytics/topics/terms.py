"""Keys for words that are the same in every language, so that names tie a story's languages together."""

import re
from functools import lru_cache

from monitoring.text.cleaning import hashtags
from monitoring.text.greeklish import to_greeklish
from monitoring.text.prepared import PreparedText
from monitoring.text.tokens import stem

KEY_LENGTH = 6

_WORD_BREAK = re.compile(r"_|(?<=[a-zά-ώ])(?=[A-ZΑ-Ω\d])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


@lru_cache(maxsize=200_000)
def key_of(word: str) -> str:
    """The start of a folded word's stem, in Latin letters.

    The alphabet picks the stemmer. The text's language would not do: English makes "ami" of Amy, and Spanish "amy".
    """
    return (stem(word, "en") if word.isascii() else to_greeklish(stem(word, "el")))[:KEY_LENGTH]


def keys_in(text: PreparedText) -> list[str]:
    """Of the content words, and of the words inside each hashtag."""
    keys = list(map(key_of, text.content_words))
    for tag in hashtags(text.text):
        keys += _keys_in_tag(tag, text.language)
    return keys


def split_tag(tag: str) -> str:
    """ "TheSaltRoad" becomes "The Salt Road"."""
    return _WORD_BREAK.sub(" ", tag)


@lru_cache(maxsize=20_000)
def _keys_in_tag(tag: str, language: str) -> tuple[str, ...]:
    return tuple(map(key_of, PreparedText(split_tag(tag), language).content_words))
