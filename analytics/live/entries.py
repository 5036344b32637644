"""A post as detectors remember it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple
from zlib import crc32

from analytics.live.base import Message
from monitoring.text.cleaning import URL
from monitoring.text.greeklish import to_greeklish
from monitoring.text.names import words_of_names
from monitoring.text.tokens import stem

MOST_WORDS = 40
LONGEST_WORD = 40
OPENING_WORDS = 6  # adverts dodge filters by varying their last words

_GREEK = re.compile("[α-ω]")
_PLURAL = re.compile(r"'s$|(?<=..[^s])s$")


class Entry(NamedTuple):
    id: int
    time: float
    terms: dict[str, str]  # each distinct term, and how the post spells it
    language: str
    author: int | None
    wording: int  # the same for reposts and copies
    is_repost: bool
    has_link: bool


@lru_cache(maxsize=50_000)
def term_of(word: str) -> str:
    """Stemmers of different languages cut one name in different ways, so a term depends on the script alone.

    Greek, which inflects even names, is stemmed and put in Latin letters, where it meets English and Greeklish.
    """
    return to_greeklish(stem(word, "el")) if _GREEK.match(word) else _PLURAL.sub("", word)


def catalogue_terms(catalogue: Iterable[str]) -> frozenset[str]:
    return frozenset(map(term_of, words_of_names(catalogue)))


def entry_of(message: Message) -> Entry:
    text = message.text
    terms = {
        term_of(word): word
        for word in text.content_words[:MOST_WORDS]
        if len(word) < LONGEST_WORD and (len(word) > 1 or not word.isascii())
    }
    wording = crc32(" ".join(islice(terms, OPENING_WORDS)).encode())
    has_link = bool(URL.search(text.text))
    return Entry(message.id, message.time, terms, text.language, message.author, wording, message.is_repost, has_link)


def restored(saved: Iterable[Sequence[Any]]) -> list[Entry]:
    return [Entry(*fields) for fields in saved]


def count_terms(entries: Iterable[Entry]) -> Counter[str]:
    """In how many of the posts each term occurs."""
    return Counter(chain.from_iterable(entry.terms for entry in entries))


def spelling(term: str, entries: Iterable[Entry]) -> str:
    """The commonest word for a term, so that keywords are real words."""
    words = Counter(entry.terms[term].removesuffix("'s") for entry in entries if term in entry.terms)
    return re.sub("σ$", "ς", max(words, key=words.__getitem__, default=term))
