"""Find where a text has the letters of a name. Whether it means the name is decided later."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from entities.linking.forms import WHOLE_NAMES, Forms, Shape
from entities.linking.frequency import COMMON_WORD, EVERYDAY_WORD, is_greek, word_frequency
from entities.linking.spelling import Speller, Spelling
from entities.linking.vocabulary import CONJUNCTIONS, HANDLE_AFFIXES
from entities.linking.words import plain, tag_words

_REMEMBERED_TOKENS = 200_000
_STRETCHED = re.compile(r"(\D)\1{2,}")
_SHORTEST_MISSPELT = 6  # letters; a shorter word one slip away is usually another word
_RARE_WORD = 2e-6
_TOO_COMMON = 7e-4
_SOME = 0.005  # of the texts


class Tag(IntEnum):
    WHOLE = auto()
    INSIDE = auto()


class Spot(NamedTuple):
    """Tokens `first` to `last` read as the forms that have these `letters`."""

    first: int
    last: int
    letters: str
    spelling: Spelling
    written: tuple[str, ...]
    tag: Tag | None = None


@dataclass(slots=True)
class Token:
    plain: str
    is_capital: bool
    is_lower: bool
    is_tag: bool
    is_everyday: bool = False
    readings: Sequence[tuple[str, Spelling]] = ()
    alone: Sequence[tuple[str, Spelling]] = ()  # the readings that are a form by themselves
    opening: Sequence[tuple[str, Spelling]] = ()  # those that begin a longer one
    inside: Sequence[Spot] = ()  # what a tag holds
    matters: bool = False


class Spotter:
    """Works each distinct token out once, so that a text costs one look-up for each of its words."""

    def __init__(self, forms: Forms, languages: Counter[str]) -> None:
        """`languages` counts the event's texts."""
        self._forms = forms
        self._language = max(sorted(languages), key=languages.__getitem__, default="en")
        words = sorted(forms.words - {""})
        has_greek_posts = languages["el"] >= _SOME * languages.total()
        self._speller = Speller(words, with_greeklish=has_greek_posts or sum(map(is_greek, words)) > len(words) / 10)
        self.token = lru_cache(_REMEMBERED_TOKENS)(self._read)

    def spots(self, tokens: Sequence[Token]) -> list[Spot]:
        """In order of their first token. Those inside a whole name that is spelt right are left out."""
        found: list[Spot] = []
        covered = -1
        for first in [n for n, token in enumerate(tokens) if token.matters]:
            token = tokens[first]
            if token.inside:
                found += [Spot(first, first, *spot[2:]) for spot in token.inside]
                continue
            if token.opening:
                for spot in sorted(self._phrases(tokens, first), key=lambda spot: (-spot.last, spot.spelling)):
                    if spot.last > covered:
                        found.append(spot)
                        if spot.spelling is Spelling.EXACT and self._is_whole_name(spot.letters):
                            covered = spot.last
            if first > covered:
                for letters, spelling in token.alone:
                    found.append(Spot(first, first, letters, spelling, (token.plain,)))
        return found

    def is_grammar(self, letters: str, written: Sequence[str], language: str) -> bool:
        """Whether words are too common to name anything without capitals, unless an organiser says that they do."""
        if len(written) > 2 or any(word_frequency(word, language) < _TOO_COMMON for word in written):
            return False
        return all(form.shape is not Shape.TRUSTED for form in self._forms.by_letters[letters])

    def _phrases(self, tokens: Sequence[Token], first: int) -> Iterator[Spot]:
        paths = tokens[first].opening
        for last in range(first + 1, len(tokens)):
            longer = []
            for start, so_far in paths:
                for word, spelling in tokens[last].readings:
                    letters = start + word
                    if letters in self._forms.beginnings:
                        longer.append((letters, max(so_far, spelling)))
                    if word and letters in self._forms.by_letters:
                        written = tuple(token.plain for token in tokens[first : last + 1])
                        yield Spot(first, last, letters, max(so_far, spelling), written)
            if not longer or last - first > 30:
                return
            paths = longer

    def _is_whole_name(self, letters: str) -> bool:
        return any(form.shape in WHOLE_NAMES for form in self._forms.by_letters.get(letters, ()))

    def _read(self, written: str) -> Token:
        token = Token(plain(written), written[0].isupper(), written.islower(), written[0] in "#@")
        if not token.plain:
            return token
        if token.is_tag:
            token.inside = self._in_hashtag(written) if written[0] == "#" else self._in_handle(written)
            token.matters = bool(token.inside)
            return token
        frequency = word_frequency(token.plain, self._language)
        token.is_everyday = frequency > EVERYDAY_WORD
        readings = self._speller.readings(token.plain, may_be_a_slip=frequency < COMMON_WORD)
        if _STRETCHED.search(token.plain):
            readings.setdefault(_STRETCHED.sub(r"\1", token.plain), Spelling.MISSPELT)
        token.readings = list(readings.items())
        token.opening = [reading for reading in token.readings if reading[0] in self._forms.beginnings]
        token.alone = [reading for reading in token.readings if self._stands_alone(token, *reading)]
        if self._is_whole_name(token.plain):
            token.alone = [reading for reading in token.alone if reading[1] is Spelling.EXACT]
        token.matters = bool(token.opening or token.alone)
        if token.plain in CONJUNCTIONS:
            token.readings.append(("", Spelling.EXACT))  # it may stand for a title's "&"
        return token

    def _stands_alone(self, token: Token, letters: str, spelling: Spelling) -> bool:
        if letters not in self._forms.by_letters or len(letters) < 2:
            return False
        if spelling is Spelling.MISSPELT:
            return len(letters) >= _SHORTEST_MISSPELT and word_frequency(token.plain, self._language) < _RARE_WORD
        if token.is_lower and token.is_everyday:
            return spelling is Spelling.EXACT and self._may_be_lower(letters)
        return True

    def _may_be_lower(self, word: str) -> bool:
        """An everyday word in lower case is worth weighing only as a whole name, or as part of a person's."""
        return not self.is_grammar(word, [word], self._language) and any(
            form.shape in WHOLE_NAMES or (form.subject.is_person and form.subject.entity)
            for form in self._forms.by_letters[word]
        )

    def _in_hashtag(self, tag: str) -> list[Spot]:
        whole = self.token(plain(tag).capitalize())
        as_one = [Spot(0, 0, letters, spelling, (whole.plain,), Tag.WHOLE) for letters, spelling in whole.alone]
        if any(spot.spelling is Spelling.EXACT for spot in as_one):
            return as_one
        words = [self.token(word) for word in tag_words(tag, self._forms.words, self._language)]
        return as_one + [
            spot._replace(tag=Tag.WHOLE if spot.last - spot.first + 1 == len(words) else Tag.INSIDE)
            for spot in self.spots(words)
            if spot.spelling is not Spelling.MISSPELT or spot.last > spot.first
        ]

    def _in_handle(self, handle: str) -> list[Spot]:
        """Fans put names in their handles, so it takes two of: a whole name, several words, and no affix."""
        letters = plain(handle)
        cores = [letters, letters.rstrip("0123456789")]
        cores += [cut(affix) for affix in HANDLE_AFFIXES for cut in (letters.removeprefix, letters.removesuffix)]
        cores += [letters[length:] for length in (1, 2, 3) if len(letters) > 9]  # a title, such as Gov or Sir
        for core in cores:
            for form in self._forms.by_letters.get(core, ()):
                marks = (form.shape in WHOLE_NAMES) + (core == letters) + (len(form.words) > 1)
                if marks >= 2:
                    return [Spot(0, 0, core, Spelling.EXACT, (core,), Tag.WHOLE)]
        return []
