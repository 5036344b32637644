"""Entities of the kind "keyword" link wherever their words occur, in any order and any inflection."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from entities.linking.base import EntityRecord, Link
from entities.linking.frequency import FUNCTION_WORD, word_frequency
from entities.linking.reasons import Reason
from entities.linking.words import gaps_and_tokens, plain, plain_words, tag_words
from monitoring.text.prepared import PreparedText
from monitoring.text.tokens import stem

_TOGETHER, _APART = 1.0, 0.7
_REMEMBERED_TOKENS = 200_000


class _Phrase(NamedTuple):
    key: str
    terms: list[str]
    length: int
    may_scatter: bool


class KeywordFinder:
    def __init__(self, keywords: Sequence[EntityRecord]) -> None:
        names = [(e.key, name) for e in keywords for name in (*e.titles.values(), *e.aliases, *e.added_aliases)]
        self._known = {word for _, name in names if name[:1] not in "#@" for word in plain_words(name)}
        self._names = names
        self._index = cache(self._phrases_by_stem)
        self._stems = lru_cache(_REMEMBERED_TOKENS)(self._stems_in)

    def links(self, text: PreparedText) -> Iterator[Link]:
        """A keyword may come more than once."""
        pieces = gaps_and_tokens(text.text)
        places = defaultdict(set)
        for place, token in enumerate(pieces[1::2]):
            for term in self._stems(token, text.language):
                places[term].add(place)
        index = self._index(text.language)
        ends = list(accumulate(map(len, pieces)))
        for term in places:
            for phrase in index.get(term, ()):
                if all(other in places for other in phrase.terms):
                    where = [places[other] for other in phrase.terms]
                    is_together = _are_within(where, phrase.length)
                    if is_together or phrase.may_scatter:
                        spans = tuple((ends[2 * n], ends[2 * n + 1]) for n in sorted(set().union(*where)))
                        yield Link(phrase.key, spans, _TOGETHER if is_together else _APART, Reason.KEYWORD)

    def _phrases_by_stem(self, language: str) -> dict[str, list[_Phrase]]:
        index = defaultdict(list)
        for key, name in self._names:
            is_hashtag = name.startswith("#")
            spaced = tag_words(name, self._known, language) if is_hashtag else plain_words(name)
            for words in [spaced, ["".join(spaced)]][: len(spaced)]:
                telling = [word for word in words if word_frequency(word, language) < FUNCTION_WORD]
                # A slogan, or one telling word among small ones ("the wall"), is only itself as a whole.
                may_scatter = len(telling) > 1 and not is_hashtag
                terms = [stem(word, language) for word in (telling if may_scatter else words)]
                index[max(terms, key=len)].append(_Phrase(key, terms, len(words), may_scatter))
        return index

    def _stems_in(self, token: str, language: str) -> list[str]:
        words = [plain(token), *(tag_words(token, self._known, language) if token[0] in "#@" else ())]
        return [stem(word, language) for word in dict.fromkeys(words)]


def _are_within(places: Sequence[set[int]], length: int) -> bool:
    """Whether some run of `length` tokens holds one place of each set."""
    return any(
        all(not own.isdisjoint(range(start, start + length)) for own in places) for start in set().union(*places)
    )
