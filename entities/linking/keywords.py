"""Entities of the kind "keyword" link wherever their words occur, in any order and any inflection."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate

from entities.linking.base import EntityRecord, Link
from entities.linking.frequency import FUNCTION_WORD, word_frequency
from entities.linking.reasons import Reason
from entities.linking.words import gaps_and_tokens, plain, plain_words, tag_words
from monitoring.text.prepared import PreparedText
from monitoring.text.tokens import stem

_TOGETHER, _APART = 1.0, 0.7
_REMEMBERED_TOKENS = 200_000


class KeywordFinder:
    def __init__(self, keywords: Sequence[EntityRecord]) -> None:
        names = [(e.key, name) for e in keywords for name in (*e.titles.values(), *e.aliases, *e.added_aliases)]
        self._known = {word for _, name in names if name[:1] not in "#@" for word in plain_words(name)}
        self._phrases = [(key, words) for key, name in names for words in self._spellings(name) if words]
        self._index = cache(self._phrases_by_stem)
        self._stems = lru_cache(_REMEMBERED_TOKENS)(self._stems_in)

    def links(self, text: PreparedText) -> Iterator[Link]:
        """A keyword may come more than once."""
        pieces = gaps_and_tokens(text.text)
        places = defaultdict(list)
        for place, token in enumerate(pieces[1::2]):
            for term in self._stems(token, text.language):
                places[term].append(place)
        index = self._index(text.language)
        ends = list(accumulate(map(len, pieces)))
        for term in places:
            for key, terms, length in index.get(term, ()):
                if all(other in places for other in terms):
                    found = sorted({place for other in terms for place in places[other]})
                    closest = [min(places[other], key=lambda place: abs(place - places[term][0])) for other in terms]
                    score = _TOGETHER if max(closest) - min(closest) < length else _APART
                    yield Link(key, tuple((ends[2 * n], ends[2 * n + 1]) for n in found), score, Reason.KEYWORD)

    def _spellings(self, name: str) -> Iterator[list[str]]:
        """Apart, and run together as in a hashtag."""
        words = tag_words(name, self._known, "en") if name.startswith("#") else plain_words(name)
        yield words
        if len(words) > 1:
            yield ["".join(words)]

    def _phrases_by_stem(self, language: str) -> dict[str, list[tuple[str, list[str], int]]]:
        index = defaultdict(list)
        for key, words in self._phrases:
            telling = [word for word in words if word_frequency(word, language) < FUNCTION_WORD]
            # With one telling word, the small ones are what makes the phrase: "the wall".
            terms = [stem(word, language) for word in (telling if len(telling) > 1 else words)]
            index[max(terms, key=len)].append((key, terms, len(words)))
        return index

    def _stems_in(self, token: str, language: str) -> list[str]:
        words = [plain(token), *(tag_words(token, self._known, language) if token[0] in "#@" else ())]
        return [stem(word, language) for word in dict.fromkeys(words)]
